require("fs").copyFileSync(__filename, "copy.txt");
console.log("no answer");
