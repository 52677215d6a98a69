import "../host/main.ts";
