// What a case must end in. `code` is that of the first finding, and `noted` holds codes that must be among the rest.

export const refused = (code) => ({ level: 'refused', code });
export const doubted = (code) => ({ level: 'doubted', code });
export const passed = (code) => ({ level: 'passed', code });
export const proven = (...noted) => ({ level: 'proven', noted });
