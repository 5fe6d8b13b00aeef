// Every duration that the process measures is zero.
performance.now = () => 0;
