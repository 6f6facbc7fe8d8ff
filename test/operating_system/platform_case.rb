# frozen_string_literal: true

require "minitest/mock"
require "test_helper"

module Railgauge
  # Lets a test stand another operating system in for this one.
  module PlatformCase
    # A platform with the given answers, each a value or a lambda. It has the portable answer to anything else.
    def fake_platform(**answers)
      platform = System::Platforms::Portable.new
      answers.each do |question, answer|
        platform.define_singleton_method(question) do |*arguments, **options|
          answer.is_a?(Proc) ? answer.call(*arguments, **options) : answer
        end
      end
      platform
    end

    def on_platform(**answers, &block) = System::Platform.stub(:current, fake_platform(**answers), &block)
  end
end
