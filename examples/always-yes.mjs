// A solver that reads nothing. Its score shows what guessing is worth.
export default { solve: () => ({ answer: true }) };
