# frozen_string_literal: true

require "minitest"
require_relative "../railgauge"

Minitest::Test.include(Railgauge::Library::Assertions)
