import { groups } from "./list.ts";

/** English for words that are common in the headers of Chinese, Japanese, German, French and Spanish lab tables. */
export const TRANSLATIONS = new Map(
  groups(`
  temperature, 温度, temperatur, température, temperatura
  time, 时间, 時間, zeit, dauer, temps, durée, tiempo
  pressure, 压力, 压强, 圧力, druck, pression, presión
  sample, 样品, 试样, 試料, probe, échantillon, muestra
  catalyst, 催化剂, 触媒, katalysator, catalyseur, catalizador
  support, 载体, 担体, träger, soporte
  conversion, 转化率, 転化率, umsatz, conversión
  selectivity, 选择性, 選択率, selektivität, sélectivité, selectividad
  yield, 产率, 收率, 収率, ausbeute, rendement, rendimiento
  reaction, 反应, 反応, reaktion, réaction, reacción
  concentration, 浓度, 濃度, konzentration, concentración
  content, 含量, 含有量, gehalt, teneur, contenido
  mass, 质量, 質量, 重量, masse, gewicht, masa, peso
  volume, 体积, 体積, volumen
  density, 密度, dichte, densité, densidad
  surface area, 比表面积, 比表面積, 表面积, oberfläche
  size, 尺寸, 粒径, größe, taille, tamaño
  diameter, 直径, durchmesser, diamètre, diámetro
  pore size, 孔径, 細孔径
  thickness, 厚度, 厚さ, 膜厚, dicke, épaisseur, espesor
  flow, 流量, 流速, durchfluss, débit, caudal
  rate, 速率, 速度
  voltage, 电压, 電圧, spannung
  current, 电流, 電流, strom
  conductivity, 电导率, 導電率, leitfähigkeit
  efficiency, 效率, 効率, wirkungsgrad
  energy, 能量, energie, énergie, energía
  band gap, 带隙, 禁带宽度, bandlücke
  wavelength, 波长, 波長, wellenlänge
  hardness, 硬度, 硬さ, härte
  strength, 强度, 強度, festigkeit
  elongation, 延伸率, 伸び, dehnung
  melting point, 熔点, 融点, schmelzpunkt
  calcination, 煅烧, 焙烧, 焼成
  sintering, 烧结, 焼結
  annealing, 退火, 焼鈍
  quenching, 淬火
  ageing, 时效, 時効, 老化
  solution treatment, 固溶, 溶体化
  precipitate, 析出
  phase, 相
  grain, 晶粒
  alloy, 合金, legierung
  element, 元素
  composition, 成分, 组成, 組成
  formula, 化学式, 分子式
  material, 材料
  method, 方法
  preparation, 制备, 調製
  solvent, 溶剂, 溶媒, lösungsmittel
  id, 编号, 序号, 番号
  name, 名称
  date, 日期, 日付, datum, fecha
  reference, 文献`).flatMap(([english = "", ...words]) => words.map((word) => [word, english] as const)),
);
