# frozen_string_literal: true

require_relative "outside_case"

module Railgauge
  # Answers as people write them, in a scenario or a recording, and as a run carries them.
  class OutsideAnswersTest < Test
    include OutsideCase

    URL = "https://rates.example/v1"

    def test_record_lets_a_call_to_an_allowed_host_through_and_keeps_nothing_of_it
      serve
      caller = Outside::Wire::Caller.new(host: "127.0.0.1", port: @service.port, open: true)
      assert_equal "/search", recorder.reply_to(call("GET /search"), caller).body
      assert_empty recorder.answers
    end

    def test_the_patterns_of_a_scenario
      answers = written do
        outside :get, "#{URL}/users/:id/cards?kind=gift", body: "gift"
        outside "GET", URI("#{URL}/users/7"), json: {name: :ann}, status: 203, headers: {"X-Left": 9}, takes: 1
        outside :post, "#{URL}/pay", with: {amount: 5, note: "for *"}, body: "five"
        outside :any, "https://*.files.example:443/**", body: "file"
        outside :get, %r{/v\d/latest}, body: "latest"
      end
      body = ->(*parts) { answers.find(call(*parts))&.reply&.body }
      assert_equal "gift", body["GET #{URL}/users/ann/cards?page=2&kind=gift"]
      assert_equal "five", body["POST #{URL}/pay", "amount=5&note=for+ann&currency=EUR"]
      assert_equal %w[file latest], [body["PUT https://eu.files.example/a/b.png"], body["GET #{URL}/latest?a=1"]]
      assert_nil body["GET #{URL}/users/ann/cards"] || body["GET #{URL}/users/8"]
      assert_nil body["POST #{URL}/pay", {amount: 6, note: "for ann"}]

      headers = {"content-type" => ["application/json"], "x-left" => ["9"]}
      expected = Outside::Reply.new(status: 203, headers:, body: '{"name":"ann"}', seconds: 1.0)
      assert_equal expected, answers.find(call("GET #{URL}/users/7?any=query")).reply
      assert_equal ["rates.example:443", "*.files.example:443"], answers.addresses
    end

    def test_a_mistake_in_a_scenario_is_named_at_its_line
      {
        "'#{URL}'" => "needs a method", ":get, 'rates.example/v1'" => "a whole URL", ":get" => "a whole URL",
        ":get, '#{URL}', takes: 80" => "0.08 for 80 ms", ":get, '#{URL}', takes: '80ms'" => "number of seconds",
        ":get, '#{URL}', delay: 1" => "has no `delay`", ":get, '#{URL}', status: :ok" => "from 200 to 599",
        ":get, '#{URL}', json: {}, body: ''" => "both `json` and `body`", ":get, '#{URL}', body: {}" => "use `json`",
        ":get, '#{URL}', json: '{}'" => "is JSON already", ":get, '#{URL}', json: [0.0 / 0]" => "JSON cannot hold",
        ":get, '#{URL}', headers: {a: \"b\\r\\nc: d\"}" => "one line of text", ":get, '#{URL}' do end" => "no block"
      }.each do |arguments, words|
        path = write("scenario.rb", "Railgauge.scenario do\n  outside #{arguments}\nend\n")
        error = assert_raises(InputError) { Traffic::ScenarioFile.new(path).read }
        assert_includes error.explanation, words
        assert_equal 2, error.at.line
      end
    end

    def test_a_recording_keeps_statuses_redirects_numbers_and_bytes
      bytes = Random.new(1).bytes(200_000)
      replies = {
        "/old" => ["", 302, {"Location" => "/new"}], "/gone" => ["Café", 503, {}], "/image" => [bytes, 200, {}],
        "/price" => ['{"eur": 1.10}', 200, JSON_TYPE], "/data" => ['{"eur":[0.91]}', 200, JSON_TYPE]
      }
      serve do |request|
        body, status, headers = replies.fetch(request.target)
        MockServer.reply(body, status:, headers:)
      end
      record(replies.keys.map { |path| "GET #{path}" })
      assert_includes save, %("json": {\n        "eur": [\n          0.91\n)
      replies.each do |path, (body, status, _headers)|
        reply = replayed("GET #{path}")
        assert_equal [body.b, status], [reply.body.b, reply.status]
      end
      assert_equal ["/new"], replayed("GET /old").headers["location"]
    end

    def test_a_reply_that_is_too_large_or_cannot_be_searched_is_not_kept
      bomb = Zlib.gzip("\0" * (Outside::Reply::MOST_BYTES + 1), level: 1)
      serve { |request| MockServer.reply(bomb, headers: {"Content-Encoding" => request.target.delete("/")}) }
      record(["GET /gzip", "GET /br"])
      assert_equal ["its body is over 16 MB", "its body is in the encoding br"], recorder.sent.map(&:problem)
    end

    def test_a_damaged_recording_is_named
      {
        "" => "is empty", '{"answers": [' => "not valid JSON", "[]" => "no list of `answers`",
        "{\n<<<<<<< HEAD\n" => "outside.json:2: the recording has a merge conflict",
        '{"format": 2, "answers": []}' => "a later release", '{"answers": [7]}' => "in answer 1, an answer must be",
        %({"answers": [{"method": "GET", "url": "#{URL}", "base64": "?"}]}) => "not valid Base64"
      }.each do |text, words|
        write("outside.json", text)
        assert_includes assert_raises(InputError) { file.read }.explanation, words
      end
    end

    def test_a_recording_as_an_editor_saves_it
      text = %({\r\n  "answers": [{"method": "get", "url": " #{URL}/café?q=* ", "json": [1]}]\r\n})
      File.binwrite("#{scratch}/outside.json", "\uFEFF#{text}".encode("UTF-16LE"))
      assert_equal "[1]", replayed("GET #{URL}/caf%C3%A9?q=x").body
    end

    def test_a_new_answer_replaces_only_the_old_one_for_the_same_call
      pattern = ->(path) { Outside::Generality.pattern_of(call("GET #{URL}#{path}")) }
      assert pattern["/users/7"].replaces?(pattern["/users/8"])
      refute pattern["/users/7"].replaces?(pattern["/users/*"])
      refute pattern["/users/*"].replaces?(pattern["/users/me"])
    end

    def test_a_recording_beside_the_experiment_is_in_its_fingerprints_and_parcel
      write("shop/config.ru", "")
      path = write("bench/railgauge.yml", "workloads: {shop: {app: ../shop, paths: [/]}}\nvariants: {a: {}, b: {}}")
      assert_nil Config::ExperimentFile.load(path).workloads.fetch(0).recording

      digests = %w[1 2].map do |version|
        recording = write("bench/railgauge/outside.json", version)
        experiment = Config::ExperimentFile.load(path)
        assert_includes Executors::Parcel.new(experiment).paths, File.realpath(recording)
        files = Staging::VariantFiles.new(experiment.workloads.fetch(0), experiment.variants)
        [files.fingerprints, files.identity]
      end
      digests.transpose.each { |before, after| refute_equal before, after }
    end

    private

    def written(&declarations)
      scenario = Railgauge.scenario do
        instance_exec(&declarations)
        action(:home) { |user| user.get "/" }
      end
      Outside::Answers.new(written: scenario.outside)
    end
  end
end
