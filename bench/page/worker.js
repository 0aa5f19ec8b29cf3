import { createSession } from "../session.js";
import { timeStartup } from "../startup.js";

const session = { ...createSession(), timeStartup };

self.onmessage = async ({ data: [method, argument] }) => {
  try {
    self.postMessage({ result: await session[method](argument) });
  } catch (error) {
    self.postMessage({ error: `${error}` });
  }
};
