// What outlasts a reload but not the tab. Storage may be barred or full, and the page works without it.

// Servers under different paths of one origin keep apart.
const PREFIX = `segue ${new URL("..", import.meta.url).pathname} `;

export function load(name) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function save(name, value) {
  try {
    // If the new value does not fit, the old one must not pass for it.
    sessionStorage.removeItem(PREFIX + name);
    if (value !== null) sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // A reload then starts afresh.
  }
}
