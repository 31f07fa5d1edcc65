int times32(int a) { return a * 32; }
