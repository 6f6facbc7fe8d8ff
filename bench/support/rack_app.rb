# frozen_string_literal: true

require_relative "bench"

module Bench
  # Yields a workload in throughput mode for a Rack app that runs `code` for each request.
  def self.rack_app(code, **settings)
    Dir.mktmpdir do |root|
      File.write(File.join(root, "config.ru"), <<~RUBY)
        run(lambda do |env|
          #{code}
          [200, {"content-type" => "text/plain"}, ["ok"]]
        end)
      RUBY
      yield Workload.new(name: "app", root:, paths: ["/"], mode: "throughput", **settings)
    end
  end
end
