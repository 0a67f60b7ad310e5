import { phrases, words } from "./list.ts";

/** Words that only hold a sentence together. */
export const FUNCTION_WORDS = words(`
  a an the this that these those it its they them their there here i me my we us our you your he she his her s t re ll ve
  is are was were be been being am do does did done have has had having can could will would shall should may might must
  of in on at to for from by with into onto upon as via through throughout across among amongst along alongside
  amid between after about around over under during per and or but yet nor if then so also too both either any some such each every all
  what which who whom whose when where wherever whenever whether how while whilst whereas whereby wherein
  not no only just please ever still even again very really actually exactly precisely specifically respectively
  together simultaneously currently already else other others ones itself themselves up out down off than like
  instead now sorry hi hello hey ok okay pls kindly much many plus thanks thank whichever whatever e g etc`);

/** Words that split a sentence into phrases, with how firmly. */
export const BREAKS: Record<string, number> = {
  ...Object.fromEntries(words("? ; . !").map((word) => [word, 2])),
  ...Object.fromEntries(
    words(", and but yet or while whereas when where wherever if given").map((word) => [word, 0.9]),
  ),
  ...Object.fromEntries(words("with whose having alongside").map((word) => [word, 0.45])),
  ...Object.fromEntries(words("that which for in at on from by").map((word) => [word, 0.15])),
};

/** Nouns for what a row is. Asking "which" of them asks for the row's label. */
export const ROW_NOUNS = words(`
  row entry record result case instance item one point datapoint line observation measurement reading experiment run trial
  test calculation simulation computation sample specimen material compound substance composition system structure crystal
  molecule catalyst photocatalyst electrocatalyst alloy element species candidate configuration combination formulation
  study paper article publication preprint work setup batch device solid framework example match chemical entity object patient participant person people plot animal`);

/** Classes of thing that are often all of a table's rows, though the table may not say so. */
export const CLASS_NOUNS = words(`
  polymer copolymer mammal bird fish plant tree organism subject individual child
  protein enzyme gene strain film cell electrode electrolyte membrane glass steel rock mineral soil metal oxide ion salt
  liquid fluid gas solvent reaction product site station location lake river well module mof zeolite perovskite melt ceramic composite
  nanoparticle sorbent adsorbent semiconductor drug mixture mix blend borehole planet star analysis analyses day event`);

/** General words that neither name a property nor restrict the rows. They still match a column that is named so. */
export const FILLER_WORDS = words(`
  data dataset table database sheet file spreadsheet catalog catalogue collection compilation set list literature survey
  source column field cell value figure number amount quantity level magnitude measure metric parameter property attribute
  feature characteristic variable descriptor detail information info metadata content component part kind type sort form
  name label term designation abbreviation notation expression representation string text code identity condition criteria
  criterion requirement constraint setting situation scenario circumstance context process procedure operation reaction
  outcome performance behavior behaviour aspect factor extent degree status state nature way thing version variant
  pair group class category order basis regard respect evidence presence existence occurrence association relation
  relationship correspondence connection link statement claim fact answer question query use usage need interest capacity
  rate ratio percentage percent proportion share fraction score index threshold cutoff limit range

  give get show tell find list provide return display retrieve fetch extract obtain identify determine locate look search
  select pick pull print output report state specify indicate compute calculate evaluate estimate derive work check verify
  confirm validate assess see know want wish like help let enumerate gather collect filter keep include consider take
  make made go goes went gone come comes came gave given got gotten shown showed seen saw found took taken kept known
  run ran held hold met meet lie lies lay fall fell fallen sit sat stand stood end ended turn turned put bring brought

  accompany accomplish achieve act add adopt afford align allocate allow appear apply arise assign associate assume attach
  attain attribute base bear belong call capture carry categorize categorise characterize characterise choose chosen
  cite classify coexist coincide combine compose comprise concern conduct connect consist constitute contribute correlate
  correspond couple cover create define deliver demonstrate denote depict describe designate detect develop display
  document emerge employ enable encode encounter enter equal equip establish examine exhibit exist experience explore express flag feature fit follow fulfil fulfill function generate govern happen host implement incorporate introduce
  investigate involve label lead led log maintain manage map mark mention name need note observe occupy occur offer operate
  originate pair participate perform pertain place play possess present produce quantify quote reach read realize receive
  recognize record refer reflect regard register relate remain represent require reside result reveal satisfy serve share
  store study subject supply tabulate tag target term tie treat try undergo underwent undergone utilize utilise using
  yield prepare synthesize synthesise screen simulate compile publish deposit load expose contain constrain restrict
  ensure proceed persist qualify respond signify substitute support sustain track predicts say said tried tries draw drew judge break split window interval zone get deliver boast sport clock hit
  score post rely fare tied lasted lasting lasts taking strictly exclusive

  well optimum optimal within specific particular certain respective relevant available applicable appropriate corresponding following same exact
  precise actual overall entire whole full complete true correct accurate valid right possible necessary general typical
  single individual various several multiple numeric numerical respective equivalent identical consistent compatible
  associated related physical final main current existing said aforementioned whole able likely directly jointly
  concurrently typically usually commonly inclusive inclusively included according regarding concerning here anywhere
  somewhere something anything everything anyone everyone everybody anybody altogether indeed together co`);

/** Words that change what is asked wherever they stand, so a plan must account for them. */
export const LOGICAL_WORDS = words(`
  why cause explain delete erase predict forecast extrapolate interpolate recommend suggest trend correlation regression slope effect
  affect influence impact depend difference differ change increase decrease improve gain loss drop rise never twice half double
  triple times subtract subtracted divide multiply geometric harmonic divided multiplied minus variance percentile quartile mode outlier spread deviation error
  uncertainty closest nearest similar approximately roughly nearly almost near next previous last remaining rest
  above below exceed greater less more fewer higher lower larger smaller before since until beyond outside`);

/** Properties and their qualifiers. One that no column matches is never passed over as part of another's name. */
export const PROPERTY_WORDS = words(`
  cost price toxicity safety lifetime life durability stability hardness strength toughness ductility creep fatigue
  conductivity resistivity resistance mobility viscosity solubility density mass weight volume pressure temperature
  time duration speed velocity frequency wavelength color colour thickness length width height depth diameter radius size
  area porosity energy enthalpy entropy modulus stress strain field moment charge voltage potential overpotential
  efficiency selectivity conversion activity uptake turnover quantum apparent critical melting boiling activation
  adsorption binding formation ionization thermal electrical electronic magnetic optical mechanical ionic dielectric
  experimental theoretical direct indirect upper initial fresh spent aged stable unstable metallic insulating
  doped undoped pure noble rare transition alkali alkaline toxic cheap porous amorphous crystalline
  ph concentration humidity acceleration unit symbol solvent electrolyte precursor author year date country journal vendor supplier`);

/** Filler as a verb or after another noun, and the thing asked for after "the" or "highest". */
export const PROPERTY_WHEN_NOUN = words(
  "yield capacity rate ratio support load range fraction percentage proportion share",
);

export const NUMBER_WORDS = words(
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty",
);

export const TENS = words("thirty forty fifty sixty seventy eighty ninety");

export const ORDINALS = words("zeroth first second third fourth fifth sixth seventh eighth ninth tenth");

export const MONTHS = words("january february march april may june july august september october november december");

/** Verbs that open a yes-or-no question. */
export const AUXILIARIES = words("is are was were do does did has have had can could will would should may must");

/** Participles without "-ed" that name how a thing came to be. */
export const IRREGULAR_PARTICIPLES = words("made");

/** Verbs that make a statement of a sentence. */
export const FINITE_VERBS = words(`
  is are was were has have had exists exhibits shows displays contains includes uses achieves reaches gives produces
  corresponds operates possesses demonstrates`);

/** Words that open a request. */
export const ASKING_WORDS = words(`
  what which who whom whose when where how why give show list find tell name return get count rank sort compute calculate
  report state determine identify provide retrieve select output enumerate present display extract fetch obtain specify
  pick choose arrange tabulate`);

/** Phrases that ask for yes or no wherever they stand. */
export const VERIFYING = phrases(`whether, is it true, true or false, verify, confirm, check if, check that, tell me if,
  determine if, validate, yes or no, the claim, this claim, the statement, this statement, is it correct, is it the case, check the following`);

/** Words that tie a question to the one before. */
export const POINTING_BACK = words(
  "it its they them their those these that there same instead now also too again only just about well",
);

export const DETERMINERS = words("the a an its their my our this these those all");

/** Labels that say that a row has no such thing. */
export const NOTHING = /^(none|no|nil|without|un(doped|promoted|coated|treated)|bare|-+)$|^(no|without) \p{L}+$/iu;

/** Nouns that make a substance before them part of a quantity's name, as in "hydrogen production". */
export const MEASURES_OF_SUBSTANCES = words(`
  partial pressure production evolution conversion selectivity yield uptake adsorption flow consumption storage rate`);

/** Nouns for people, and the word by which a table knows their sex. */
export const SEXES = new Map([
  ...words("woman women girl girls daughter daughters").map((noun) => [noun, "female"] as const),
  ...words("man men boy boys son sons").map((noun) => [noun, "male"] as const),
]);

export const MULTIPLES: Record<string, number> = { hundred: 1e2, thousand: 1e3, million: 1e6, billion: 1e9 };

/** "How many" of these is an amount, and no count of rows. */
export const AMOUNTS = words("equivalents equivs equiv moles millimoles");
