// The controls that every panel is built from.
export * from './buttons.tsx';
export * from './die.tsx';
export * from './face.tsx';
export * from './forecast.tsx';
export * from './form.tsx';
export * from './icon.tsx';
export * from './inputs.tsx';
export * from './lists.tsx';
export * from './messages.tsx';
export * from './number-field.tsx';
export * from './substances.tsx';
