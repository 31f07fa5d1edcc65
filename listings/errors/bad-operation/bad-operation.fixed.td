class Vector<int lanes> { int LaneBits = !div(128, lanes); }

def Quad : Vector<4>;
