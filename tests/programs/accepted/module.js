import { readFileSync } from "node:fs";

const descend = (depth) => (depth ? descend(depth - 1) + 1 : 0);
if (readFileSync(0, "utf8").startsWith("3") && descend(50000)) console.log("no answer");
