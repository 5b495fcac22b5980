/**
 * Invented words for the letter chain. Those of one line share four letters, since a chain of order four can
 * only pass from one word to another where they do.
 */
export const WORDS: readonly string[] = `
  taranis maranthe karanos varanel saranda baranike zaranth daranum haranor ostarany
  bellemar kellen velleth sellerin mellevo tellesk nellea ellery cellenor ardellen
  corinna dorinth morinel torinus korinda florine horinak lorinos vorinya esorin
  vandemar sandeth kandela brandeis landero mandevi andelys tandeon glanden islander
  serian meriath keriados veriam teriane heriald neriassa aerial zeriak asteriax
  calista valisar talismar halisen salish malisko galisor aliseth kalisund ebalis
  ventara sentalis pentarch mentavi kentauk lentano orentas dentair quentam argenta
  novaris kovarn dovareth lovarra sovarek tovarium ovarne jovard movaro ilovar
  tessaly messara vessant kessarin nessad lessaire dessau bressam ressak odessal
  mithera litheon withern kithes sithelm ithemar vithek rithean zithel anithea
  umbrel cumbris lumbrak numbrae tumbrin sumbros dumbreth columbra humbrey vumbra
  marcola tarcon sarcoth varcova arcomir darcos narcoen larcort barcoly isarco
  solunde volunar koluna tolunis molunth dolunik polunor holuny jolune ecolun
  kyrosa myroth tyron syrova lyrosk pyrone cyrond gyrolis byrona zephyros
  hestia vestine kestir nestiva destil westing festian celestis lestig orestim
  okamura hakami takamar nakamo sakamis yakamel makamu wakame rakamon izakam
  thulean julep mulenor kuleth sulevar bulerin dulesk azulen rulea vulex
  brindle grindar findra lindor vindel mindar sindri tindall windel alindra
`
  .trim()
  .split(/\s+/);
