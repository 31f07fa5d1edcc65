include "toy12.td"

def LB  : Load<sextloadi8>;
def LBU : Load<zextloadi8>;
def SB  : Store<truncstorei8>;
