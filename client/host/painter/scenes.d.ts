// Made by client/scenes-plugin.ts.
declare module 'virtual:scenes' {
  const postcards: Record<import('./painter.ts').SceneName, import('../../../shared/protocol/postcard.ts').Postcard>;
  export default postcards;
}
