const words = process.argv[2].toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
console.log(words.slice(0, 5).join('-'));
