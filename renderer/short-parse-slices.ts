// Where it can ask whether input is waiting, CodeMirror parses for 100 ms at a stretch, which stalls live rows.
// Without that it keeps to the browser's idle time. It looks once, as it loads.
Reflect.deleteProperty(Navigator.prototype, 'scheduling');
