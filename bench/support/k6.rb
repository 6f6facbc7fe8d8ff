# frozen_string_literal: true

require_relative "bench"
require "json"

module Bench
  # Has k6 send a scenario's requests to a server on loopback at a fixed rate, on a new connection each.
  class K6
    SECONDS = 30
    SCRIPT = <<~JS
      import http from "k6/http";
      import execution from "k6/execution";
      import {SharedArray} from "k6/data";

      const requests = new SharedArray("requests", () => JSON.parse(open("requests.json")));
      const load = {
        executor: "constant-arrival-rate", rate: Number(__ENV.RATE), timeUnit: "1s", duration: "#{SECONDS}s",
        preAllocatedVUs: 200, gracefulStop: "10s"
      };
      export const options = {
        scenarios: {load}, discardResponseBodies: true, noConnectionReuse: true, maxRedirects: 0,
        systemTags: [], summaryTrendStats: ["p(99)"]
      };

      export default function () {
        const request = requests[execution.scenario.iterationInTest % requests.length];
        http.request(request.verb, __ENV.ORIGIN + request.path, request.body, {headers: {...request.headers}});
      }
    JS

    # Keeps the bytes of each request that Railgauge's client sends.
    module Tap
      SENT = []

      def exchange(request, bytes)
        SENT << bytes.dup
        super
      end
    end

    # The steps are played once, which warms the server up. Their requests have the users' cookies and tokens.
    def initialize(server, steps)
      Railgauge::Traffic::Http::Connection.prepend(Tap)
      server.play_together(steps, rate: nil)
      @requests = Tap::SENT.map { |bytes| request_in(bytes.force_encoding("UTF-8")) }
      @origin = "http://127.0.0.1:#{server.port}"
    end

    # The p99 in seconds, and the counts of requests that failed and that k6 had no user for.
    def run(rate)
      Dir.mktmpdir do |folder|
        File.write(File.join(folder, "requests.json"), JSON.generate(@requests))
        File.write(File.join(folder, "load.js"), SCRIPT)
        options = %w[--quiet --no-usage-report --address= --summary-export summary.json]
        env = {"RATE" => rate.round.to_s, "ORIGIN" => @origin}
        system(env, "k6", "run", *options, "load.js", chdir: folder, out: File::NULL, exception: true)
        figures_in(JSON.parse(File.read(File.join(folder, "summary.json"))).fetch("metrics"))
      end
    end

    private

    def figures_in(metrics)
      p99 = metrics.dig("iteration_duration", "p(99)") / 1000
      [p99, metrics.dig("http_req_failed", "passes"), metrics.dig("dropped_iterations", "count").to_i]
    end

    def request_in(text)
      head, body = text.split("\r\n\r\n", 2)
      first_line, *fields = head.split("\r\n")
      verb, path = first_line.split
      headers = fields.to_h { |field| field.split(": ", 2) }.reject { |name, _| name.casecmp?("content-length") }
      {verb:, path:, headers:, body: (body unless body.empty?)}
    end
  end
end
