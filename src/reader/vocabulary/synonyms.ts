import { groups } from "./list.ts";

/** Each line is ways to say one thing. */
export const SYNONYMS = groups(`
  id, identifier, identification, identified, ID number, identification number, serial number
  number, num, nr, No, #
  name, named, called
  formula, chemical formula, composition, stoichiometry, formulae
  reference, ref, citation, cited
  publication, paper, article, preprint
  author, authored, written, wrote
  category, class, categorized, classified, subject
  type, kind
  title, titled, entitled
  comment, remark, note
  license, licence
  update, changed, modified, revised
  submit, submitter, upload, submission
  date, day
  DOI, digital object identifier
  maximum, max, highest, largest, greatest, peak
  minimum, min, lowest, smallest
  initial, starting
  stability, stable
  dose, dosage, loading
  average, mean, avg
  standard deviation, SD, std, stdev
  uncertainty, error, err
  temperature, temp, T
  time, duration, t
  pressure, p, P
  partial pressure, pressure
  hour, h, hr
  percent, percentage, pct
  amount, content, loading, concentration, share, fraction, proportion
  concentration, conc
  mole, mol, molar
  weight, mass, wt, Wt, wgt
  gravimetric, per mass, per gram, m2g
  volumetric, per volume, m2cm3
  volume, vol
  experimental, experiment, expt, exp, measured
  calculated, computed, simulated, theoretical, calc
  preparation, synthesis, prep, prepared, synthesized, synthesised, fabrication, made
  method, route, technique, procedure, meth, approach, strategy
  calcination, calcined, calc, fired, firing
  annealing, annealed, anneal
  ageing, aging, aged
  promoter, promotor, promoted, co catalyst, cocatalyst
  dopant, doped, doping, dope, substitution, substituent, substituted
  support, supported, carrier, substrate
  light, lamp, illumination, irradiation
  uptake, adsorption, adsorption capacity, adsorbed, ads, adsp
  adsorbate, adsorbed, adsorption
  adsorb, bind, bound
  photovoltaic, solar cell, PV
  organic photovoltaic, OPV
  production, evolution, evolving, generation, prod
  conversion, conv, converted, X
  selectivity, sel, selective, S
  yield, Y
  degradation, photodegradation, removal
  pollutant, contaminant
  compound, substance, material
  surface area, specific surface area, SSA, BET, BET surface area, SBET, BET area
  void fraction, porosity, porous
  diameter, size, width
  flow, flow rate, flowrate
  contact time, residence time
  time on stream, TOS
  space velocity, GHSV, WHSV
  turnover frequency, TOF
  turnover number, TON
  faradaic efficiency, FE, current efficiency
  power conversion efficiency, PCE, efficiency
  current density, j, J
  open circuit voltage, Voc
  rate constant, k
  activation energy, Ea, barrier, activation barrier
  band gap, bandgap, gap, Eg, energy gap, Egap
  conduction band minimum, CBM
  valence band maximum, VBM
  fermi energy, fermi level, efermi
  formation energy, energy of formation, formation enthalpy, enthalpy of formation, heat of formation, e form, eform, ef, Ef, delta e
  energy above hull, energy above the convex hull, e hull, ehull, hull energy, hull distance
  adsorption energy, binding energy, Ead, Eads
  total energy, etot
  chemical potential, chem pot
  gibbs free energy, free energy, gibbs energy, G
  enthalpy, H
  entropy, S
  internal energy, U
  heat capacity, specific heat, Cv, Cp
  heat capacity at constant volume, Cv
  dipole moment, dipole, mu, μ
  polarizability, polarisability, alpha, α, electronic polarizability
  HOMO, highest occupied molecular orbital, HOMO energy
  LUMO, lowest unoccupied molecular orbital, LUMO energy
  magnetic moment, magnetization, magnetisation, magmom, mu b
  critical temperature, Tc, transition temperature, superconducting temperature, curie temperature
  melting point, melting temperature, MP, Tm, melts, melt
  boiling point, boiling temperature, BP, Tb, boils, boil
  atomic weight, atomic mass, at wt
  atomic number, Z, at #, proton number
  molecular weight, molar mass, MW
  ionization energy, ionisation energy, ionization potential, IE, IP
  electron affinity, EA
  electronegativity, electronegative, EN, χ
  radius, radii
  density, rho, ρ
  conductivity, conductive, sigma, σ
  wavelength, lambda, λ
  gamma, γ
  gamma prime, γ
  precipitate, phase, particle
  beta, β
  delta, Δ, δ
  theta, θ
  eta, η, overpotential
  epsilon, ε, dielectric constant, permittivity, eps
  lattice constant, lattice parameter
  space group, spacegroup, spg
  facet, miller index, hkl
  crystal structure, crystal system, crystal, phase
  yield strength, YS
  tensile strength, UTS
  young modulus, elastic modulus, modulus of elasticity
  refractive index, index of refraction
  figure of merit, fom, zT, ZT
  hardness, HV, HRC, HB, vickers hardness, microhardness, rockwell hardness, brinell hardness
  ultimate tensile strength, UTS
  ductility, ductile, elongation
  fracture toughness, KIC, K1C
  thermal conductivity, kappa, κ
  resistivity, rho, ρ
  seebeck coefficient, seebeck, thermopower
  power factor, PF
  glass transition temperature, glass transition, Tg
  dispersity, polydispersity, polydispersity index, PDI, Đ
  number average molecular weight, Mn
  short circuit current, short circuit current density, Jsc
  fill factor, FF
  quantum yield, quantum efficiency, AQY, AQE, QY
  critical current density, Jc
  enantiomeric excess, ee
  coke, carbon deposit, coking
  space time yield, STY, productivity
  reaction, rxn
  reduction, reduced, red
  sex, gender
  equivalent, equiv, eq
  relative humidity, RH
  room temperature, RT
  number of atoms, natoms, nat, atom count
  number of sites, nsites
  number of elements, nelements
  defect, defective, vacancy
  total, tot
  removed, remove, missing atom
  dimension, dimensionality
  oxidative coupling of methane, OCM, methane coupling
  water gas shift, WGS
  hydrogen production, water splitting, hydrogen evolution, HER
  oxygen evolution, OER
  oxygen reduction, ORR
  metal organic framework, MOF, framework
  density functional theory, DFT
  2 D, two dimensional, monolayer, layered
  3 D, three dimensional
  hydrogen, H2
  oxygen, O2
  nitrogen, N2
  ammonium, NH4
  tafel slope, tafel
  double layer capacitance, Cdl
  charge transfer resistance, Rct
  series resistance, solution resistance, Rs
  sheet resistance, Rsh, Rs
  electrochemically active surface area, electrochemical surface area, ECSA
  exchange current density, j0
  half wave potential, E1/2
  coulombic efficiency, CE
  discharge, dis, dchg
  charge, chg
  capacity retention, retention
  state of charge, SOC
  open circuit potential, open circuit voltage, OCP, OCV
  hole transport layer, hole transporter, hole transport material, HTL, HTM
  electron transport layer, electron transporter, ETL
  external quantum efficiency, EQE
  photoluminescence quantum yield, PLQY
  work function, wf, phi, Φ
  d band center, d band centre, eps d
  pore volume, total pore volume, Vp, Vpore, Vtot, PV
  micropore volume, Vmicro
  pore size, pore diameter, pore width, Dp
  particle size, particle diameter, dp
  largest cavity diameter, largest cavity, cavity diameter, LCD
  pore limiting diameter, PLD
  heat of adsorption, isosteric heat, isosteric heat of adsorption, Qst
  topology, net, topo
  open metal site, OMS
  decomposition temperature, Td, Tdec
  light off temperature, light off, T50
  deactivation constant, deactivation rate, deactivation, kd
  chain growth probability, alpha, α
  bronsted acidity, bronsted acid site, bronsted site, bronsted, BAS
  lewis acidity, lewis acid site, lewis site, lewis, LAS
  structure directing agent, template, OSDA, SDA
  metal dispersion, dispersion, disp
  sacrificial agent, scavenger, hole scavenger, sacrificial reagent
  michaelis constant, Km, KM
  turnover number, kcat
  half life, t1/2, thalf
  set point, setpoint, SP
  precipitation, rainfall, rain, prcp, precip
  volume of distribution, Vd, VDss
  wild type, WT
  isolated, isol
  diastereomeric ratio, dr
  weight average molecular weight, Mw
  chain transfer agent, RAFT agent, CTA
  molar absorptivity, extinction coefficient, ε
  acentric factor, omega, ω
  roughness, surface roughness, Ra, Rq
  fatigue life, cycles to failure, Nf
  impact energy, impact toughness, charpy, CVN
  poisson ratio, nu, ν
  thermal expansion coefficient, coefficient of thermal expansion, thermal expansion, CTE
  relative density, rel dens
  flexural strength, bending strength, MOR
  coercivity, coercive field, Hc
  saturation magnetization, Ms
  valence electron concentration, VEC
  mobility, mu, μ
  viscosity, eta, η, visc
  speed, velocity, v
  electrical conductivity, specific conductance, EC
  total dissolved solids, dissolved solids, TDS
  total organic carbon, organic carbon, TOC
  dissolved oxygen, DO
  specific gravity, SG
  higher heating value, heating value, calorific value, HHV
  feedstock, raw material, starting material, biomass
  operator, analyst, technician
  ferromagnetic, FM
  stomatal conductance, gs, Gs
  ascorbic acid, vitamin C, Vit C
  blood pressure, bp
  body mass index, BMI, bmi
  leaving group, LG
  temperature programmed reduction, TPR
  mixing enthalpy, enthalpy of mixing, Hmix
  critical pressure, Pc
  outlet, out
  signal to noise ratio, SNR
  flash point, FP, flashes, flash
  genus, genera
  taxon, taxa
  spectrum, spectra
  medium, media
  stratum, strata
  phylum, phyla
  nucleus, nuclei
  locus, loci
  matrix, matrices
  latitude, lat
  longitude, lon, long, lng
  nominal, rated
  diagnosis, Dx
  treatment, trt, Tx
  variety, cultivar
  C2, C2 hydrocarbon, C2 product`);

/** The first of each line can stand for any of the others, less surely than a synonym. */
export const RELATED = groups(`
  primary, 1, host, main, majority
  main, 1, host, majority
  host, bulk, majority
  secondary, 2
  tertiary, 3
  quaternary, 4
  additional, extra, 2
  metal, element, cation
  component, element, feature
  feature, component, descriptor
  anion, X
  cation, element
  atom, element, symbol
  element, symbol
  material, formula, composition, sample, catalyst
  compound, formula, composition
  catalyst, sample, material
  sample, specimen
  number, id, index
  id, number, index, No
  index, id, number
  code, id
  label, id, name
  name, label
  ratio, fraction, share, mol
  percentage, amount, content, mol, share, loading
  content, mol
  yield strength, yield
  prepared, method
  rate, production, r
  energy, enthalpy
  enthalpy, energy
  stability, hull
  hull, ehull
  convex hull, hull, ehull
  source, reference
  study, reference, publication
  publication, reference, journal
  paper, reference, ref, DOI
  article, reference, ref, DOI
  published, journal, publication, year
  reference, publication
  position, site, letter
  site, position
  structure, atoms
  where, location, site, place, locality, region, country, station
  who, author, submitter, operator, manufacturer
  when, date, year, time
  year, date
  bulk, perfect, host
  pore, cavity
  size, radius
  weighs, weight, mass
  outweigh, weight, mass
  T, temperature
  P, pressure
  old, age
  long, length, time, duration
  publication, DOI
  study, DOI
  cycle, run
  acidic, pH
  alkaline, pH
  conductor, conductivity
  paper, source
  perovskite, absorber, composition
  composition, absorber
  metal, node, M
  uptake, capacity, loading
  altitude, elevation, height
  site, location, locality
  base, reagent
  electrolyte, solution
  organic compound, pollutant
  contaminant, compound
  depth, z
  height, h, z
  length, L
  diameter, d, D
  radius, r, R
  voltage, V, U
  potential, E, V
  current, I
  power, P
  volume, V
  resistance, R
  force, F
  frequency, f
  mass, m
  concentration, c, C
  energy, E
  bulk modulus, K, B
  shear modulus, G
  young modulus, E
  elastic modulus, E
  refractive index, n
  stress, sigma, σ
  strain, epsilon, ε
  discharge, Q
  streamflow, Q, discharge
  flow, Q, F
  conducts heat, thermal conductivity
  cost, price
  participant, subject, id
  patient, subject, id
  variety, genotype, gen
  mass number, A, a
  atomic number, z
  upper, high, max
  ferric, Fe3
  ferrous, Fe2`);

/** A unit, and what a column in such units measures even if its name does not say. */
export const QUANTITIES = groups(`
  K, temperature
  s, time
  bar, pressure
  eV, energy
  kJ/mol, energy
  nm, size, length
  g, mass
  %, percentage
  ppm, concentration
  mol/L, concentration
  V, potential, voltage
  W, power
  m2, area
  m2/g, area
  mL, volume
  mL/min, flow
  S/cm, conductivity`);

/** A unit, and the words for what is measured in such units. */
export const DIMENSIONS = groups(`
  K, temperature, temp, T, hot, cold, warm, cool
  s, time, duration, lifetime, life, age, old, long
  bar, pressure, P, strength, modulus, stress, hardness
  eV, energy, gap, enthalpy, barrier
  kJ/mol, energy, enthalpy, heat, barrier
  nm, size, length, diameter, width, thickness, depth, height, radius, distance, wavelength, thick, wide, deep, tall, long
  g, mass, weight, weigh, heavy
  g/mol, mass, weight, heavy
  g/cm3, density, dense, concentration
  mA/cm2, current, density
  V, potential, voltage, overpotential
  m2, area
  m2/g, area
  mL, volume
  mL/g, volume
  m/s, speed, velocity, rate
  S/cm, conductivity
  %, percentage, yield, conversion, selectivity, efficiency, content, concentration, humidity, weight, mass, volume`);

/** A quantity, and the letters that stand for it before a subscript. */
export const SYMBOLS = groups(`
  temperature, T, t
  point, T
  time, t
  pressure, P
  volume, V
  voltage, V, U, E
  potential, E, V, U
  energy, E, G, U
  enthalpy, H
  heat, H, Q
  entropy, S
  area, S, A
  resistance, R
  constant, k, K
  capacity, Q, C
  concentration, C
  current, I, J, j
  mass, M
  weight, M, W
  diameter, d, D
  size, d, D
  radius, r, R
  length, L
  yield, Y
  selectivity, S
  conversion, X
  ratio, R
  coefficient, C, K
  thickness, t
  rate, r, R, k
  modulus, E, G, K
  strength, S
  power, P
  force, F
  velocity, V, U`);
