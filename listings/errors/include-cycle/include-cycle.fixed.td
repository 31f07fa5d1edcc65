#ifndef REGISTERS_TD
#define REGISTERS_TD
def X0;
#endif
