# frozen_string_literal: true

require "json"

module Railgauge
  # Writes a request as each program logs it. bench/log.rb uses it too.
  module WrittenLogs
    Request = Struct.new(:verb, :target, :status, :number) do
      def path = target[/\A[^?]*/]

      def id = format("%08x-1111-4222-8333-444455556666", number)

      def time = format("2026-03-01T10:%02d:%02d.%06d", number / 60 % 60, number % 60, number % 999_983)
    end

    ADDRESS = "203.0.113.77"

    FORMATS = {
      "rails" => ->(request) { rails(request) },
      "tagged" => ->(request) { rails(request).map { |line| "[#{request.id}] [#{ADDRESS}] #{line}" } },
      "logger" => lambda do |request|
        rails(request).map.with_index do |line, index|
          "I, [#{request.time.chop}#{index} ##{request.number}]  INFO -- : #{line}"
        end
      end,
      "coloured" => ->(request) { rails(request).map { |line| "\e[36mweb |\e[0m [#{request.id}] \e[1m#{line}\e[0m" } },
      "lograge" => ->(request) { ["[#{request.id}] #{lograge(request).map { |pair| pair.join("=") }.join(" ")}"] },
      "lograge_json" => ->(request) { ["I, [#{request.time} #7]  INFO -- : #{JSON.generate(lograge(request))}"] },
      "semantic_logger" => lambda do |request|
        started = {message: "Started", payload: {method: request.verb, path: request.target, ip: ADDRESS}}
        completed = {message: "Completed #show", payload: {params: {path: "/no", status: "500"}, **lograge(request)}}
        [started, completed].map { |record| JSON.generate(level: "info", **record) }
      end,
      "caddy" => lambda do |request|
        sent = {remote_ip: ADDRESS, method: request.verb, uri: request.target}
        [JSON.generate(msg: "handled request", request: sent, status: request.status)]
      end,
      "nginx" => lambda do |request|
        [%(#{ADDRESS} - - [01/Mar/2026:10:00:00 +0000] "#{request.verb} #{request.target} HTTP/1.1" ) +
          %(#{request.status} 5120 "https://example.com/?ref=1" "Mozilla/5.0 \(X11; Linux x86_64\) Firefox/140.0")]
      end,
      "router" => ->(request) { [router(request)] },
      "heroku" => ->(request) { [*on_dyno(request, "tagged"), router(request)] },
      "heroku_lograge" => ->(request) { [router(request), *on_dyno(request, "lograge")] },
      "thruster" => lambda do |request|
        path, query = request.target.split("?")
        proxy = {msg: "Request", path:, status: request.status, method: request.verb, query: query.to_s}
        [*FORMATS.fetch("tagged").call(request), JSON.generate(proxy)]
      end,
      "docker" => lambda do |request|
        FORMATS.fetch("tagged").call(request).map { |line| JSON.generate(log: "#{line}\n", stream: "stdout") }
      end
    }.freeze

    # `requests` has a verb, a target and a status for each. The lines of `at_once` requests are mixed.
    def self.text(format, requests, at_once: 1, random: Random.new(1))
      logged = requests.each_with_index.map { |fields, index| FORMATS.fetch(format).call(Request.new(*fields, index)) }
      logged.each_slice(at_once).map { |group| mixed(group, random).join("\n") << "\n" }.join
    end

    def self.mixed(group, random)
      turns = group.flat_map { |lines| Array.new(lines.size, lines) }
      turns.shuffle(random:).map(&:shift)
    end

    def self.rails(request)
      [
        %(Started #{request.verb} "#{request.target}" for #{ADDRESS} at 2026-03-01 10:00:00 +0000),
        "Processing by PostsController#show as HTML",
        %(  Parameters: {"note"=>"Completed 500 tasks"}),
        "Completed #{request.status} OK in 12ms (Views: 8.1ms | ActiveRecord: 1.2ms (3 queries, 0 cached) | GC: 0.0ms)"
      ]
    end

    def self.lograge(request)
      {method: request.verb, path: request.path, format: "html", controller: "PostsController", action: "show",
       status: request.status, duration: 12.41}
    end

    def self.router(request)
      %(#{request.time}+00:00 heroku[router]: at=info method=#{request.verb} path="#{request.target}" ) +
        %(host=shop.example.com request_id=#{request.id} fwd="#{ADDRESS}" dyno=web.1 connect=0ms service=14ms ) +
        "status=#{request.status} bytes=5120 protocol=https"
    end

    def self.on_dyno(request, format)
      FORMATS.fetch(format).call(request).map.with_index do |line, index|
        "#{request.time.chop}#{index}+00:00 app[web.1]: #{line}"
      end
    end
  end
end
