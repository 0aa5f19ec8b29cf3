import { timeStartup } from "../startup.js";

console.log(await timeStartup());
