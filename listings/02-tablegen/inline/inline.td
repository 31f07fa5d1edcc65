class Range<int low, int high> { int Low = low; int High = high; }

def Shift { Range Amount = Range<0, 31>; }
