if (Subtarget.hasVendorXDiff())
  setOperationAction(ISD::ABDU, XLenVT, Legal);
