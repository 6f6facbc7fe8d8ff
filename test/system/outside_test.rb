# frozen_string_literal: true

require "test_helper"
require "zlib"
require_relative "../support/command_case"
require_relative "../support/mock_api"

module Railgauge
  # Outside calls of real clients through the real command, against an API on loopback with TLS.
  class OutsideTest < Test
    include CommandCase

    KEY = "k3y-from-dotenv-77aa"
    HOOK = "hookpathsecret"
    HANDED_OUT = "tok-handed-out-5c1e9"
    COOKIE = "c00kie-value-4411"
    CLIENTS = %w[net faraday http excon httpx].freeze
    # Without its own certificates, Excon would spend a tenth of a second on reading those that it comes with.
    SHOP = <<~'RUBY'
      require "bundler/setup"
      %w[net/http faraday http excon httpx json securerandom].each { |name| require name }
      File.readlines(".env", chomp: true).each { |line| ENV.store(*line.split("=", 2)) }
      API = ENV.fetch("API")
      Excon.defaults.update(ssl_ca_file: ENV["SSL_CERT_FILE"], ssl_cert_store: OpenSSL::X509::Store.new)
      GET = {
        "net" => ->(url) { Net::HTTP.get(URI(url)) },
        "faraday" => ->(url) { Faraday.get(url).body },
        "http" => ->(url) { HTTP.get(url).to_s },
        "excon" => ->(url) { Excon.get(url).body },
        "httpx" => ->(url) { HTTPX.get(url).raise_for_status.to_s }
      }
      TOKEN = JSON.parse(Net::HTTP.post_form(URI("#{API}/oauth"), client_secret: ENV["KEY"]).body).fetch("access_token")

      def order(id)
        fields = {id:, note: "n" * id, at: Time.now.to_f, nonce: SecureRandom.hex}
        HTTP.auth("Bearer #{TOKEN}").post("#{API}/hooks/#{ENV["HOOK_TOKEN"]}/orders/#{id}", json: fields).status.to_s
      end

      run(lambda do |env|
        name, id = env["PATH_INFO"].split("/").drop(1)
        body = if name == "order" then order(id.to_i)
        elsif name == "written" then GET.map { |_, get| get.call("https://rates.example/v1/#{id}") }.uniq.join
        else JSON.parse(GET.fetch(name).call("#{API}/v1/latest?appid=#{ENV["KEY"]}&ts=#{Time.now.to_f}")).fetch("eur")
        end
        GET.each { |_, get| get.call("#{API}/#{ENV["EXTRA"]}/latest?appid=#{ENV["KEY"]}") rescue nil } if ENV["EXTRA"]
        [200, {"content-type" => "text/plain"}, [body.to_s]]
      end)
    RUBY
    SCENARIO = <<~RUBY.freeze
      Railgauge.scenario do
        outside :get, "https://rates.example/v1/:id", body: "written", takes: 0.01
        #{CLIENTS}.each { |client| action(client) { |user| user.get "/\#{client}", contains: "0.91" } }
        action(:order) { |user| user.get "/order/\#{user.rand(1..500)}", contains: "201" }
        action(:written) { |user| user.get "/written/\#{user.rand(1..500)}", contains: "written" }
      end
    RUBY

    def teardown
      @api&.stop
    end

    def test_record_keeps_answers_without_secrets_and_a_run_calls_nothing
      shop
      said = railgauge("record", "shop/railgauge.yml")
      assert_equal ["POST /oauth", "GET /v1", "POST /hooks"], api.calls.map { |call| call[%r{\S+ /\w+}] }
      assert_includes said.err, "writes such as POST too"
      assert_includes said.out, "Sent 3 calls, with 2 writes:"
      [KEY, HOOK, HANDED_OUT, COOKIE].each { |secret| refute_includes recording + said.out + said.err, secret }

      write("shop/.env", "KEY=another-key-on-ci\nHOOK_TOKEN=dummy\n")
      run = compare("shop", "default", "env.EXTRA=v2", "--exactly", "2", "--actions", "7", "--warmup", "0")
      assert_equal 3, api.calls.size
      assert_readings stored.rounds.fetch(0).trial("default")
      assert_stale_call_is_named run.json
      refute_includes contents("#{scratch}/run").values.grep(String).join, "another-key-on-ci".b

      assert_a_failed_record_keeps_the_old_one
    end

    private

    def assert_a_failed_record_keeps_the_old_one
      before = recording
      write("shop/railgauge.yml", File.read("#{scratch}/shop/railgauge.yml").sub(/, SSL_CERT_FILE: [^}]*/, ""))
      failed = railgauge("record", "shop", status: 3)
      assert_match(%r{POST https://localhost:\d+/oauth got no answer: .*certificate verify failed}, failed.err)
      assert_includes failed.out, "outside.json is as it was"
      assert_equal [before, 3], [recording, api.calls.size]
    end

    def assert_readings(trial)
      expected = CLIENTS.to_h { |client| [client, 1.0] }.merge("order" => 1.0, "written" => 5.0)
      assert_equal expected, trial.actions.transform_values { |readings| readings.fetch("outside_calls") }
      CLIENTS.each { |client| assert_operator trial.actions.dig(client, "outside_time"), :>=, 0.03, client }
    end

    def assert_stale_call_is_named(report)
      refusal = report.dig("workloads", 0, "refusals").find { |one| one["kind"] == "call" }
      assert_equal "GET #{api.url}/v2/latest?appid=[redacted]", refusal["target"]
      assert_equal "GET #{api.url}/v1/latest?appid=[redacted]&ts=*", refusal["nearest"]
      assert_equal [["env.EXTRA=v2"], "config.ru"], [refusal["variants"], refusal["line"][/[^:]*/]]
      assert_includes report["caveats"].map { |caveat| caveat["code"] }, "unanswered_call"
      assert_equal ["outside"], report["differences"].map { |difference| difference["kind"] }.uniq
    end

    def recording = File.read("#{scratch}/shop/railgauge/outside.json")

    def shop
      FileUtils.mkdir_p("#{scratch}/shop")
      FileUtils.cp(Dir.glob("#{FIXTURES}/web_clients/*"), "#{scratch}/shop")
      write("shop/config.ru", SHOP)
      write("shop/.env", "KEY=#{KEY}\nHOOK_TOKEN=#{HOOK}\n")
      write("shop/railgauge/scenario.rb", SCENARIO)
      write("shop/railgauge.yml", <<~YAML)
        workloads:
          shop:
            app: .
            scenario: railgauge/scenario.rb
            mode: latency
            env: {API: "#{api.url}", SSL_CERT_FILE: #{api.authority}}
        variants: {a: {}, b: {env: {B: "1"}}}
      YAML
    end

    def api = @api ||= MockApi.new(scratch) { |request| answer(request) }

    def answer(request)
      json = {"Content-Type" => "application/json"}
      case request.target
      when "/oauth"
        MockServer.reply(JSON.generate(access_token: HANDED_OUT), headers: json.merge("Set-Cookie" => "s=#{COOKIE}"))
      when /latest/
        sleep(0.03)
        body = Zlib.gzip(JSON.generate(eur: 0.91, asked: request.target))
        MockServer.reply(body, headers: json.merge("Content-Encoding" => "gzip"))
      else MockServer.reply(request.raw, status: 201)
      end
    end
  end
end
