# frozen_string_literal: true

require "rspec/core"
require_relative "../railgauge"

RSpec.configuration.include(Railgauge::Library::Matchers)
