// These lines go at the end of ToyTargetLowering's constructor.
setOperationAction({ISD::UADDSAT, ISD::USUBSAT}, MVT::i32, Custom);
