include "unit.td"

def ZR : RegisterClass<"Toy", [nxv2i32], 64, (add VR)>;
