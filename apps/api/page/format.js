// Figures in words.

export const figure = (number) => number.toLocaleString("en");

export const counted = (number, singular, plural = `${singular}s`) =>
  `${figure(number)} ${number === 1 ? singular : plural}`;

export const percent = (share) => `${Math.round(share * 100)}%`;

export const milliseconds = (time) => `${time.toFixed(time < 1 ? 2 : time < 10 ? 1 : 0)} ms`;
