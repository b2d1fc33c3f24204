// All that runs in the sandbox's frame itself: it starts the Web Worker, and hands it the port.
onmessage = ({ source, data, ports }) => {
  if (source !== parent) return;
  const fail = (error) => parent.postMessage(`${error.message}`, "*");
  try {
    const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
    worker.onerror = fail;
    worker.postMessage(null, ports);
  } catch (error) {
    fail(error);
  }
};
