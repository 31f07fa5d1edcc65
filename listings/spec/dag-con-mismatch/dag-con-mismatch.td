def ins;
def outs;
def Both { dag D = !con((outs 1), (ins 2)); }
