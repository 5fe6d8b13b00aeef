export const isCodingTask = (title: string, files: string[]) => title !== '' || files.length > 0;
