define <vscale x 2 x double> @plain(<vscale x 2 x double> %other, <vscale x 2 x double> %v) {
  %r = fneg <vscale x 2 x double> %v
  ret <vscale x 2 x double> %r
}
