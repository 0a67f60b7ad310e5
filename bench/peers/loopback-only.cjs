// Preloaded into promptfoo, which reports home once even with its telemetry off. It may reach only 127.0.0.1.
const { Socket } = require("node:net");

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  if ((first?.host ?? second) === "127.0.0.1") return connect.apply(this, args);
  process.nextTick(() => this.destroy(new Error("The benchmark allows only loopback connections")));
  return this;
};
