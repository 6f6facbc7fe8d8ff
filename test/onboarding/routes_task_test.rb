# frozen_string_literal: true

require "test_helper"
require "open3"

module Railgauge
  # Runs the task in a Ruby of its own, on just enough of Rails and of the probe.
  class RoutesTaskTest < Test
    STAND_INS = <<~RUBY
      require "json"

      def fake(**methods)
        methods.each_with_object(Object.new) { |(name, value), fake| fake.define_singleton_method(name) { |*| value } }
      end

      module RailgaugeProbe
        Site = fake(report: {"headers" => {}})

        module Record
          def self.announce(_event, fields) = puts(JSON.generate(fields))
        end
      end

      class String
        def classify = self
        def safe_constantize = MODEL
      end

      defaults = {controller: "posts", action: "index"}
      route = fake(defaults:, internal: false, verb: "GET", path: fake(spec: "/posts(.:format)"))
      Rails = fake(application: fake(reload_routes!: nil, routes: fake(routes: [route])))
    RUBY

    def test_an_app_may_have_a_class_named_routes
      assert_equal ["/posts"], report("MODEL = nil; class Routes; end").routes.map(&:path)
    end

    private

    def report(app_code)
      write("config/environment.rb", STAND_INS + app_code)
      output, status = Open3.capture2e(RbConfig.ruby, "#{ROOT}/probe/tasks/routes.rb", chdir: scratch)
      assert_predicate status, :success?, output
      Onboarding::RouteReport.from_stored(JSON.parse(output))
    end
  end
end
