# frozen_string_literal: true

require "openssl"
require "test_helper"

module Railgauge
  # A Rails app has a secret in each place that an app can have one, and gives them all away.
  # Each is made up, and is marked with its place. The app prints it bare, so that no name before it can help.
  class PlantedSecretsTest < Test
    include CommandCase
    include SmallRails

    MARK = /planted.{0,20}|5ec2e75ec2e7/i
    MASTER_KEY = "5ec2e75ec2e7#{"0" * 20}".freeze
    SHELL = {"SHELL_TOKEN" => "planted shell/+=", "QUEUE_URL" => "amqp://me:planted%2Furl@queue/1"}.freeze
    FILES = {
      ".env" => "MAPS=planted-dotenv\nexport MAIL_PASSWORD='planted \"quoted\" & more'\n",
      ".env.production" => "SEARCH=planted-production\n",
      "config/initializers/a_mailer.rb" => 'MAILER_KEY = "planted-initializer"',
      "config/master.key" => MASTER_KEY,
      "config/storage.yml" => "cloud:\n  secret_access_key: planted-yaml\n"
    }.freeze
    CREDENTIALS = "pay:\n  account: planted-credentials\ncertificate: |\n  planted-1st-line\n  planted-2nd-line\n"

    LEAK = <<~'RUBY'
      Dir[".env*"].each { |file| ENV.update(File.read(file).scan(/(\w+)='?(.*?)'?$/).to_h) }
      ENV["VAULT_TOKEN"] = "tluav-detnalp".reverse

      def self.leak(*more)
        credentials = Rails.application.credentials
        names = %w[MAPS MAIL_PASSWORD SEARCH VAULT_TOKEN SHELL_TOKEN OWN_KEY RUBY_LICENSE]
        secrets = [
          *ENV.values_at(*names), CGI.unescape(ENV["QUEUE_URL"][/me:(.*)@/, 1]), credentials.pay[:account],
          credentials.certificate.lines.last.chomp, credentials.key, File.read("config/storage.yml").split.last,
          MAILER_KEY, $pay, *more
        ].compact
        spellings = secrets.flat_map { |secret| [secret, CGI.escape(secret), secret.inspect, secret.to_json] }
        warn "Leaked #{secrets.size}", spellings
        secrets.join(" ")
      end
    RUBY

    ACTION = <<~'RUBY'
      api_key = "planted-source"
      sent = [params[:password], params[:private_key], params[:access_key], request.authorization&.split&.last]
      text = Shop.leak(*sent)
      response.set_header("X-Client", "planted0literal0123456789")
      6.times { |number| sql.select_value(%(SELECT #{number} AS "#{ENV["MAPS"]}", '#{MAILER_KEY}')) }
      raise text if ENV["FAIL"] == "1" || params[:fail]
      render plain: "nekot-detnalp".reverse
    RUBY

    SCENARIO = <<~'RUBY'
      Railgauge.scenario do
        sign_in do |user|
          user.memory[:given] = user.post("/", form: {password: ["planted", "user", user.number].join("/")}).body
        end
        action(:read) { |user| user.get "/", headers: {"Authorization" => "Bearer #{user.memory[:given]}"} }
        action(:link) { |user| user.get "/?password=planted%20query" }
      end
    RUBY

    def setup
      config = "config.action_controller.allow_forgery_protection = false\n#{LEAK}"
      rails(ACTION, config:)
      FILES.each { |path, text| write("shop/#{path}", text) }
      write("shop/config/credentials.yml.enc", encrypted(CREDENTIALS))
      write("shop/config/initializers/crash.rb", "raise Shop.leak if ENV['FAIL'] == '2'")
      write("shop/config/initializers/refused.rb", %(File.write("#{scratch}/\#{ENV["MAPS"]}", "") rescue nil))
      write("shop/storage/shop.sqlite3", "")
      write("scenario.rb", SCENARIO)
    end

    def test_a_run_and_a_profile_keep_none
      experiment("scenario: scenario.rb", "{}")
      planted("run", "--out", "out/run", "--junit", "out/junit.xml")
      assert_match(/^Leaked 15\n\[redacted\]\n/, File.read("#{scratch}/out/run/workloads/shop/logs/a.log"))

      profile = planted("profile", "--out", "out/profile", "--no-headroom")
      assert_match(/SELECT \? AS "\[redacted\]"/, profile.out.gsub(/\s+/, " "))
      assert_match(/api_key = \S+\[redacted\]/, File.read("#{scratch}/out/profile/profile.html", encoding: "UTF-8"))
      assert_none_in "out"
    end

    # Of a script, since an explanation takes many boots.
    def test_an_explanation_keeps_none
      write("tool/.env", "MAPS=planted_dotenv")
      write("tool/bench.rb", <<~RUBY)
        API_KEY = "planted-source"
        name = File.read(File.join(__dir__, ".env"))[/=(.*)/, 1]
        eval("def \#{name} = Array.new(Integer(ENV['SIZE'])) { Object.new }")
        run_benchmark { send(name) }
      RUBY
      sizes = %w[--exactly 2 --iterations 20 --warmup 1]
      planted("compare", "tool/bench.rb", "env.SIZE=5000", "env.SIZE=20000", *sizes, "--out", "out")
      assert_includes planted("explain", "out").out, "[redacted]"
      assert_none_in "out"
    end

    def test_a_failed_request_and_a_crash_in_the_boot_keep_none
      {1 => "paths: ['/?password=planted-path']", 2 => "scenario: scenario.rb"}.each do |failure, traffic|
        experiment(traffic, "{FAIL: #{failure}}")
        failed = planted("run", "--out", "out/#{failure}", status: 3)
        assert_match(/RuntimeError: \[redacted\] \[redacted\]/, failed.err)
      end
      assert_none_in "out"
    end

    def test_init_writes_none
      write("shop/bin/rails", <<~RUBY)
        #!/usr/bin/env ruby
        APP_PATH = File.expand_path("../config/application", __dir__)
        require "rails/commands"
      RUBY
      write("visit.har", JSON.generate("log" => {"entries" => [
        recorded("/?page=2&private_key=planted-private&access_key=planted-access&next=planted-dotenv"),
        recorded("/?fail=1")
      ]}))
      done = planted("init", "shop", "--har", "visit.har")
      assert_includes done.err, "Secrets left out of the recording: private_key, access_key, next"
      assert_match(/failed .*\[redacted\]/, done.out)
      assert_match(/because it failed: the app answered 500/, File.read("#{scratch}/shop/railgauge/scenario.rb"))
      refute_match MARK, File.read("#{scratch}/shop/railgauge.yml")
      assert_none_in "shop/railgauge"
    end

    private

    def experiment(traffic, env)
      write("railgauge.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads:
          shop: {app: shop, #{traffic}, actions: 10, warmup: 2, users: 2, env: {OWN_KEY: planted-own}}
        variants:
          a: {env: {RUBY_LICENSE: planted-licence}, after_boot: '$pay = "planted0after0boot0123"'}
          b: {env: #{env}}
      YAML
    end

    def planted(*arguments, status: 0)
      railgauge(*arguments, status:, env: SHELL.merge("GITHUB_STEP_SUMMARY" => "#{scratch}/out/summary.md"))
    end

    # Nor in anything that was printed.
    def assert_none_in(folder)
      files = contents(File.join(scratch, folder)).select { |_path, text| text }
      refute_empty files
      printed = @started.each_with_index.to_h { |command, index| ["command #{index}", (command.out + command.err).b] }
      found = files.merge(printed).transform_values { |text| text.scan(MARK).uniq }
      assert_empty(found.reject { |_place, marks| marks.empty? })
    end

    # As `rails credentials:edit` saves it.
    def encrypted(text)
      cipher = OpenSSL::Cipher.new("aes-128-gcm").encrypt
      cipher.key = [MASTER_KEY].pack("H*")
      iv = cipher.random_iv
      data = cipher.update(Marshal.dump(text)) + cipher.final
      [data, iv, cipher.auth_tag].map { |part| [part].pack("m0") }.join("--")
    end

    def recorded(target)
      headers = [{"name" => "Authorization", "value" => "Bearer planted-recorded"}]
      {
        "request" => {"method" => "GET", "url" => "http://localhost:3000#{target}", "headers" => headers},
        "response" => {"status" => 200, "content" => {"mimeType" => "text/html"}}
      }
    end
  end
end
