import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { Typst } from "./compile.ts";

expose(new Typst(workerData.root, workerData.fonts), nodeEndpoint(parentPort as MessagePort));
