def f;
def Call { dag D = (f x:$x); }
