/** "name=text" entries, parted by spaces. */
function table(entries: string): Map<string, string> {
  return new Map(
    entries
      .trim()
      .split(/\s+/)
      .map((entry) => [`\\${entry.slice(0, entry.indexOf("=", 1))}`, entry.slice(entry.indexOf("=", 1) + 1)]),
  );
}

const GREEK = `alpha=α beta=β gamma=γ delta=δ epsilon=ε varepsilon=ε zeta=ζ eta=η theta=θ vartheta=ϑ iota=ι kappa=κ lambda=λ
  mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ upsilon=υ phi=φ varphi=φ chi=χ psi=ψ omega=ω Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ
  Xi=Ξ Pi=Π Sigma=Σ Phi=Φ Psi=Ψ Omega=Ω`;

/** Commands that stand for characters. */
export const CHARACTERS = table(`${GREEK} ${GREEK.replace(/\w+=/g, "up$&")} ${GREEK.replace(/\w+=/g, "text$&")}
  pm=± mp=∓ times=× cdot=· div=÷ le=≤ leq=≤ leqslant=≤ ge=≥ geq=≥ geqslant=≥ ll=≪ gg=≫ lesssim=≲ gtrsim=≳ approx=≈ sim=~
  simeq=≈ neq=≠ ne=≠ equiv=≡ propto=∝ infty=∞ circ=∘ degree=° prime=′ ast=* star=⋆ dag=† dagger=† ddag=‡ ddagger=‡ S=§ P=¶
  bullet=• to=→ rightarrow=→ longrightarrow=→ leftarrow=← Rightarrow=⇒ leftrightarrow=↔ rightleftharpoons=⇌ uparrow=↑
  downarrow=↓ ldots=… dots=… cdots=… langle=⟨ rangle=⟩ partial=∂ nabla=∇ sum=∑ sqrt=√ perp=⊥ parallel=∥ hbar=ħ ell=ℓ in=∈
  checkmark=✓ AA=Å aa=å o=ø O=Ø ss=ß ae=æ l=ł i=i lt=< gt=> vert=| mid=| odot=⊙ log=log ln=ln exp=exp max=max min=min
  textpm=± texttimes=× textminus=− textless=< textgreater=> textdegree=° textcelsius=°C textendash=– textemdash=—
  textasciitilde=~ textbullet=• textperthousand=‰ permil=‰ textdagger=† textdaggerdbl=‡ textbackslash=\\ textbar=|
  textunderscore=_ slash=/ textregistered=® texttrademark=™ %=% &=& #=# $=$ _=_ {={ }=} |=‖`);

/** The prefixes and units of siunitx. */
export const PREFIXES = table(
  "femto=f pico=p nano=n micro=μ milli=m centi=c deci=d hecto=h kilo=k mega=M giga=G tera=T",
);
export const UNITS =
  table(`metre=m meter=m gram=g kilogram=kg second=s minute=min hour=h day=d mole=mol kelvin=K celsius=°C
  degreeCelsius=°C degree=° litre=L liter=L joule=J calorie=cal electronvolt=eV volt=V ampere=A watt=W ohm=Ω siemens=S
  farad=F coulomb=C newton=N pascal=Pa bar=bar atm=atm torr=Torr hertz=Hz tesla=T angstrom=Å percent=% molar=M Molar=M
  dalton=Da hartree=Eh bohr=a0 ppm=ppm eV=eV meV=meV keV=keV kJ=kJ J=J K=K kg=kg g=g mg=mg m=m cm=cm mm=mm um=μm nm=nm
  s=s ms=ms us=μs ns=ns ps=ps fs=fs mol=mol mmol=mmol umol=μmol L=L mL=mL V=V mV=mV A=A mA=mA W=W Hz=Hz kPa=kPa MPa=MPa GPa=GPa`);

export const ACCENTS = table(
  "'=\u0301 `=\u0300 ^=\u0302 \"=\u0308 ~=\u0303 ==\u0304 .=\u0307 c=\u0327 v=\u030c r=\u030a bar=\u0304 overline=\u0304 hat=\u0302 tilde=\u0303 dot=\u0307 mathring=\u030a",
);

/** The arguments that hold no text, as signatures: m is mandatory, o is optional, and p is in parentheses. */
export const SILENT_ARGUMENTS =
  table(`label=m vspace=m hspace=m phantom=m hphantom=m vphantom=m includegraphics=om rule=omm
  color=om textcolor=om colorbox=om cellcolor=om rowcolor=omoo arrayrulecolor=om setlength=mm addtolength=mm setcounter=mm
  fontsize=mm noalign=m parbox=ooom makebox=oo makecell=o thead=o shortstack=o rotatebox=om raisebox=moo resizebox=mm
  scalebox=mo adjustbox=m href=m hyperref=o sisetup=m captionsetup=om thanks=m index=m multirow=omomo multicolumn=mm
  tablenum=o ref=m eqref=m cref=m autoref=m`);

/** Commands that change only how text looks. */
export const STYLES =
  /^\\((text|math)(bf|it|rm|sf|tt|sc|sl|up|normal|cal|bb)|text|emph|bm|boldsymbol|underline|uline|[mhf]box|ensuremath|operatorname|url|bf|it|rm|sf|tt|sc|em|\w\w(series|shape|family)|normalfont|tiny|(script|footnote|normal)size|small|[lL]arge|(un)?boldmath|centering|ragged\w+|arraybackslash|(display|text|script)style|left|right|[bB]igg?[lr]?|\w*strut|relax|protect|xspace|noindent|selectfont|[hv]fill?|[-!/()[\]@])$/;

export const SPACES = /^(~|\\([ ,;:]|q?quad|space|thinspace|enspace)|&)$/;
