// These lines go at the end of ToyTargetLowering's constructor.
