// The encoding of the Symbol font, from code 0x20 and from code 0xa0.
const LOW = " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~";
const HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√·¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑";

/** What a code of the Symbol font shows. Word puts these codes in a private range of Unicode. */
export function symbolCharacter(code: number): string | undefined {
  const own = code & 0xff;
  return own < 0xa0 ? LOW[own - 0x20] : HIGH[own - 0xa0];
}
