# frozen_string_literal: true

module Railgauge
  # The question cannot be asked as written: a mistake in a file or an argument, or a setting that would not
  # take effect.
  class InputError < Error
  end
end
