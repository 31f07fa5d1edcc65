class Count<int n> { int Total = !add(n, Count<!sub(n, 1)>.Total); }

def Three : Count<3>;
