class Count<int n> {
  int Total = !if(!eq(n, 0), 0, !add(n, Count<!sub(n, 1)>.Total));
}

def Three : Count<3>;
