# frozen_string_literal: true

require "cgi"
require "erb"
require "test_helper"
require "timeout"
require "uri"

module Railgauge
  class MaskingTest < Test
    Masking = System::Masking
    CHARACTERS = %(abcdef0123"'\\/+=&%#<>@:${é鍵😀 ).chars.freeze
    ENCODERS = [
      :itself, :inspect, :dump, ->(text) { text.b.inspect }, ->(text) { JSON.generate(text, ascii_only: true) },
      CGI.method(:escape), CGI.method(:escapeHTML), ERB::Util.method(:url_encode),
      ->(text) { CGI.escape(CGI.escape(text)).gsub("%2B", "+") }, ->(text) { text.gsub("'", "''") },
      ->(text) { URI.encode_www_form_component(text).gsub(/%\h\h/, &:downcase) }
    ].freeze

    def test_names
      secret = %w[
        PGPASSWORD RUBY_LICENSE private_key accessKey X-Api-Key Authorization user[otp] pwd BUNDLE_GEMS__EXAMPLE__COM
      ]
      ordinary = %w[PWD GIT_AUTHOR_NAME keyword footprint boarding_pass shipping PASSENGER_PORT BUNDLE_BUILD__PG]
      assert_equal secret, (secret + ordinary).select { |name| Masking::Names.secret?(name) }
    end

    def test_a_secret_is_masked_however_it_is_encoded
      random = Random.new(1)
      200.times do
        secret = "zq#{Array.new(random.rand(3..12)) { CHARACTERS.sample(random:) }.join}qz"
        secrets = System::Secrets.new([{"A_KEY" => secret}])
        ENCODERS.each do |encoder|
          text = encoder.to_proc.call(secret)
          assert_equal "<[redacted]>", secrets.scrub("<#{text}>").delete('"'), text
        end
      end
    end

    def test_what_has_the_shape_of_a_secret_is_masked_untold
      [
        "GET /a?page=1&password=XX&b=2", "/a?user%5Bpassword%5D=XX", '{"api_key":"XX"}', '{"token"=>"XX X"}',
        '"{\"token\":\"XX\"}"', "api_token = 'XX'", 'ENV.fetch("A_KEY", "XX")', 'ENV["A_KEY"] ||= "XX"',
        "Authorization: Digest XX", "Cookie: a=XX; b=XX", "sent Bearer XX345678", "password: XX345678",
        "https://XX34567890123456@example.com/a", "eyJXX345678.XX345678.XX", '["token", "XX"]',
        "-----BEGIN PRIVATE KEY-----\nXX34567890123456XX\nXX==\n-----END PRIVATE KEY-----"
      ].each do |text|
        masked = scrub(text)
        refute_includes masked, "XX"
        assert_equal [masked, text.lines.size], [scrub(masked), masked.lines.size]
      end
    end

    def test_ordinary_text_stays
      [
        'key not found: "STRIPE_KEY"', "/posts?author=ann&keyword=lamp&private=1", "token: token_for(user)",
        "app/models/token.rb:12:in `find'", %("Authorization" => "Bearer \#{token}"), "Invalid token: expired"
      ].each { |text| assert_equal text, scrub(text) }
    end

    def test_a_plain_word_is_masked_only_as_a_word_and_a_stock_one_never
      assert_equal "[redacted] highlights postgres", scrub("light highlights postgres", %w[light postgres])
    end

    def test_long_lines_take_no_longer_than_their_length
      ["a", "key", "key=", 'key:"', "://a:", "eyJ", "Bearer ", '"\\', "key: ", "%(", "key "].each do |piece|
        text = piece * (50_000 / piece.size)
        Timeout.timeout(20) { assert_predicate System::Secrets.new([]).scrub_code(text), :valid_encoding? }
      end
    end

    def test_the_files_of_an_app_give_their_secrets_and_no_settings
      write(".env", "\uFEFFMAPS=found-01 # note\r\nexport A='found 02'\nB=\"found-03\\nline\"\nAPP=storefront\n")
      write(".env.production", "DB_HOST=db.example.com\nA_PASS=found\nURL=redis://:found%2F4@cache\nC=\xFF\n")
      write(".env.example", "A_KEY=example-only")
      write("config/credentials/production.key", "found-05\n")
      write("config/database.yml", "a:\n  database: shop_live\n  password: found-06\n  pass: <%= ENV['X'] %>")
      write(".bundle/config", 'BUNDLE_GEMS__EXAMPLE__COM: "me:found-07"')
      File.mkfifo("#{scratch}/.env.local")
      found = "found-01,found 02,found-03\\nline,found,found/4,found-05,found-06,me:found-07"
      kept = "storefront db.example.com example-only shop_live note"
      masked = scrub("#{found} #{kept}", Masking::KeyFiles.secrets_in(scratch))
      assert_equal "#{(["[redacted]"] * 8).join(",")} #{kept}", masked
    end

    def test_credentials_give_every_value_even_if_they_are_damaged
      text = "aws:\n  id: swordfish\n  region: eu-west-1\nlist: [found-1]\npem: |\n  found-2-on-a-long-line\n  more\n"
      masked = scrub("swordfish eu-west-1 found-1 found-2-on-a-long-line", Masking::Documents.credentials(text))
      assert_equal "[redacted] eu-west-1 [redacted] [redacted]", masked
      assert_includes Masking::Documents.credentials("a: found-3\n b: : ["), "found-3"
    end

    def test_any_bytes_can_be_read_as_a_file_of_secrets
      random = Random.new(2)
      pieces = ["A_KEY", "=", ": ", "\n", '"', "'", "\\", "#", "\xFF", "\0", "- ", "[", "{", "&a ", "*a", "value1", "?"]
      300.times do
        text = Array.new(random.rand(20)) { pieces.sample(random:) }.join
        values = %i[dotenv credentials settings].flat_map { |kind| Masking::Documents.public_send(kind, text) }
        assert_predicate scrub(text, values), :valid_encoding?
      end
    end

    def test_what_a_probe_told_is_known_after_its_folder_is_used_again
      channel = -> { ProbeClient::Channel.new("#{scratch}/probe", ProbeClient::ProbeSettings.new) }
      first = channel.call
      code = "ENV['VAULT_TOKEN'] = 'found-1'"
      system(first.env, RbConfig.ruby, *first.loading_arguments, "-e", code, exception: true)
      channel.call
      assert_equal "[redacted]", Masking::Known.scrub("found-1")
    end

    def test_a_secret_is_masked_before_a_message_is_cut
      Masking::Known.add(["found-across-the-cut"])
      error = ProbeClient::RaisedError.new(class_name: "Error", message: "#{"." * 190}found-across-the-cut")
      refute_includes error.summary, "found"
    end

    def test_paths_that_differ_only_in_a_secret_stay_two_actions
      workload = Workload.builtin("forum").with(scenario: nil, paths: %w[/a?token=one /a?token=two])
      assert_equal ["/a?token=[redacted]", "/a?token=[redacted] (2)"], Traffic::Scenario.for(workload).actions.keys
      assert_equal 1, Traffic::Scenario.for(workload.with(action: "/a?token=two")).actions.size
    end

    def test_a_variable_that_the_plan_masks_enters_the_digest_as_in_stored_runs
      env = {"RUBY_LICENSE" => "found-1", "GIT_AUTHOR" => "1", "A_PIN" => "1234"}
      experiment = Runs.plan.experiment.with(variants: [Variant.new(name: "a", env:)])
      redaction = Store::Redaction.new(experiment)
      assert_equal "[redacted]", redaction.masked.variants.first.env["RUBY_LICENSE"]
      assert_equal env.merge("GIT_AUTHOR" => System::Secrets.trace("1")), redaction.traced.variants.first.env
    end

    def test_a_command_line_keeps_no_key_in_its_words_or_its_variants_names
      specs = ['after_boot=Pay.use("found0123456789abc")', "env.MAPS=found0123456789abc,jit=off"]
      experiment = Config::CommandLine.experiment("builtin:forum", specs)
      words = CLI::Invocation.of(specs, System::Secrets.of(experiment))
      assert_equal ['after_boot=Pay.use("[redacted]")', "env.MAPS=[redacted],jit=off"], words
      refute_match(/found/, experiment.variants.map(&:name).join)
    end

    private

    def scrub(text, values = []) = System::Secrets.new([]).with(values).scrub(text)
  end
end
