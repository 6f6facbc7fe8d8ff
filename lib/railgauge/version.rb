# frozen_string_literal: true

module Railgauge
  VERSION = "0.1.0" #: String
end
