/** Every limit on input. docs/limits.md lists them. */
export const LIMITS = {
  nameLength: 60,
  traitNameLength: 200,
  /** For each of a sheet's traits, skills and spells. */
  sheetEntries: 1000,
  attacks: 100,
  /** Of one body. */
  locations: 30,
  /** Those that wait for one creature's next roll. */
  waitingModifiers: 10,
  knockbackYd: 100,
  sheetsAtOnce: 50,
  /** An attack that names no weapon steps in to try no more different reaches than this. */
  reachesTried: 10,
  spells: 300,
  items: 20,
  sites: 200,
  /** Commands that a page may ask about at once. */
  previews: 20,
  /** DX, IQ, HT, Will, Per and the levels of skills. */
  score: 50,
  /** A free modifier, either way. */
  modifier: 30,
  /** ST, HP, FP, DR and one injury. */
  points: 10_000,
  coordinateYd: 1e9,
  pocketRadiusYd: 10_000,
  pocketSeconds: 1000 * 3600,
  creatures: 500,
  /** Players cannot make more once there are this many. */
  characters: 250,
  charactersOfOneSeat: 10,
  natives: 60,
  /** Features, pockets over islands, and changes that are still spreading. */
  edits: 2000,
  featuresOfOnePlayer: 500,
  /** Both of these are for one creature. */
  spreadingFills: 30,
  spreadingStrokes: 100,
  /** Of the polygons of baked ground. */
  corners: 100_000,
  cornersOfOnePlayer: 25_000,
  strokeYd: 200,
  strokePoints: 32,
  piecesOfDrawing: 30,
  /** How long finished shaping can be taken back, and how much is kept of the features that it wiped out. */
  takeBackSeconds: 60,
  takeBackBytes: 64 * 1024,
  pockets: 500,
  landmarks: 200,
  /** All of these are for one place. */
  piecesOfPlace: 1000,
  wallsOfMap: 5000,
  doors: 300,
  labels: 100,
  mapSideYd: 1000,
  notes: 300,
  /** Of a note's private text, and of its public text. */
  noteLength: 8000,
  encounterTables: 20,
  encounterRows: 50,
  /** Kinds of thing on one creature or in one pile; and piles. */
  things: 200,
  piles: 300,
  trailPoints: 200,
  /** The sites of a living plane that can become part of one world. */
  wilds: 100,
  adventureBytes: 96 * 1024 * 1024,
  /** Those of an adventure's steps, without its pictures. */
  stepsBytes: 8 * 1024 * 1024,
  adventureSteps: 10_000,
  mapBytes: 100 * 1024 * 1024,
  beasts: 2000,
  beastBytes: 8 * 1024 * 1024,
  bestiaryBytes: 256 * 1024 * 1024,
  plans: 200,
  storms: 5,
  stormRadiusYd: 100,
  namedCheckpoints: 200,
  /** Those from before a removal or a rewind, besides any that an undo or a redo leads to. */
  keptCheckpoints: 50,
  /** All that a table's checkpoints hold. */
  historyBytes: 256 * 1024 * 1024,
  /** A table that has recorded this much records no more, until its GM deletes an evening. */
  recordingBytes: 512 * 1024 * 1024,
  plansBytes: 1024 * 1024,
  /** One sheet as it is saved; those of players' characters; and all at a table. */
  savedSheetBytes: 64 * 1024,
  playersSheetsBytes: 2 * 1024 * 1024,
  allSheetsBytes: 4 * 1024 * 1024,
  /** What one seat may store at once by talking and by saving sheets, and how fast each comes back. */
  talkBytes: 64 * 1024,
  talkBytesPerSecond: 512,
  sheetEditBytes: 512 * 1024,
  sheetEditBytesPerSecond: 2048,
  /** A picture as a table takes it, and a file that the page will make one from. */
  picture: { bytes: 512 * 1024, sidePx: 512 },
  pictureFile: { bytes: 64 * 1024 * 1024, sidePx: 12_000 },
  /** One of the GM's, for a map or a note. */
  largePicture: { bytes: 12 * 1024 * 1024, sidePx: 4096 },
  /** The GM can upload no more once a table's assets take this. */
  assetBytes: 128 * 1024 * 1024,
  /** How long an upload counts against its sender, and is kept though nothing uses it. */
  uploadMs: 3_600_000,
  uploadBytesOfOneSeat: 4 * 1024 * 1024,
  uploadBytesOfPlayers: 32 * 1024 * 1024,
  /** A smaller upload counts as this much. */
  leastUploadBytes: 16 * 1024,
  chatLength: 500,
  speed: 600,
  skipSeconds: 1000 * 3600,
  exportBytes: 2048 * 1024 * 1024,
  /** One world in an exported table. */
  worldBytes: 256 * 1024 * 1024,
  /** A table whose present world is larger has no picture on the first screen. */
  postcardWorldBytes: 4 * 1024 * 1024,
  seats: 250,
  tables: 1000,
  clusterTables: 20_000,
  /** The tables that "Play now" has made, and how many of them are kept once they are over. */
  games: 30,
  finishedGames: 3,
  sheetBytes: 4 * 1024 * 1024,
  scenarioBytes: 1024 * 1024,
  messageBytes: 128 * 1024,
  messagesPerSecond: 60,
  /** Commands of one page that await their answer. */
  unanswered: 30,
  /** The same of all of one seat's pages, as the table counts them. */
  unansweredOfOneSeat: 120,
  /** Of the lists and maps in a command, a scenario or an exported table. */
  nesting: 30,
  yamlAliases: 100,
  bots: 200,
  /** Of the bots that a table plays itself: how many are asked in one second, and how many creatures each looks at. */
  botsPerSecond: 20,
  creaturesSeenByBot: 24,
  /** The most that a page is sent in one message. */
  pieceBytes: 32 * 1024,
  /** A connection that has this much waiting, besides its largest update, is cut, and starts afresh when it returns. */
  backlogBytes: 1024 * 1024,
} as const;

export const megabytes = (bytes: number): string => `${bytes / 1024 / 1024} MB`;

export const tooLarge = (limitBytes: number): string => `The file is over the limit of ${megabytes(limitBytes)}.`;
