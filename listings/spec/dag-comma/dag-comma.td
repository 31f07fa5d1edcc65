def f;
def Call { dag D = (f, 1); }
