export const STABILITY_NAMES = {
  stable: 'Stable: no hold changes it',
  fragile: 'Fragile: there only where held',
  shapeable: 'Lasting, and holders can shape it',
};
