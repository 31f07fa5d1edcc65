class Vector<int lanes> { int LaneBits = !div(128, lanes); }

def Empty : Vector<0>;
