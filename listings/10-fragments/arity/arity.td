include "toy09.td"

def NOT : ALU<not>;
