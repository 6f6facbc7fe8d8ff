# frozen_string_literal: true

require "zlib"
require_relative "outside_case"

module Railgauge
  # No secret reaches a recording, and it still answers an app whose secrets are others.
  class OutsideSecretsTest < Test
    include OutsideCase

    JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbm4ifQ.c2lnbmF0dXJlLW9mLWFubg"

    def test_what_the_app_sends_is_masked_even_where_the_service_repeats_it
      serve { |request| MockServer.reply(request.raw, headers: {"X-Seen" => request.target}) }
      headers = {
        "authorization" => "Basic #{["ann:basicpass1"].pack("m0")}", "cookie" => "a=1; session=cookievalue7",
        "x-api-key" => "headerkey", "x-client" => "A1b2C3d4E5f6G7h8"
      }
      target = "/bot/envpathword/T9xQ2mV7pL4kR8sW1nB6yZ3c?appid=env/query+key&api_key=querykey1"
      body = {user: {password: "hunter2x"}, note: "uses credentialsvalue here"}
      record([call("POST #{target.sub("+", "%2B")}", body, headers:)])
      text = save(known: %w[envpathword env/query+key credentialsvalue])
      %w[basicpass1 YW5uOmJhc2ljcGFzczE cookievalue7 headerkey A1b2C3d4E5f6G7h8 envpathword T9xQ2mV7 env/query querykey1
        hunter2x credentialsvalue].each { |secret| refute_includes text, secret }
      other = {user: {password: "x"}, note: "uses dummy here"}
      assert replayed("POST /bot/dummy/Z1yX2wV3uT4sR5qP6oN7mL8k?appid=ci&api_key=", other)
    end

    def test_what_a_service_hands_out_is_replaced_by_values_that_work
      handed = {
        access_token: "shortone", token_type: "Bearer", id_token: JWT, pin: 4321, private: false, ticket: "usedlater99",
        credentials: {value: "q1w2e3r4t5y6u7i8o9"}, link: "https://files.example/a?X-Amz-Signature=abcdef987654&v=2",
        note: "sk_live_abcdefghijkl", license: {key: "mit"}, next_page_token: "CAoQAA77xyz"
      }
      headers = {"Set-Cookie" => ["sid=tiny; Path=/", "b=cookie-two-22"], "X-Auth-Token" => "headertoken", **JSON_TYPE}
      serve { |request| MockServer.reply((request.verb == "POST") ? JSON.generate(handed) : "ok", headers:) }
      record(["POST /oauth", call("GET /me", headers: {"authorization" => "Bearer usedlater99"})])
      text = save
      ["shortone", *JWT.split("."), "4321", "usedlater99", "q1w2e3r4", "abcdef987654", "sk_live", "tiny", "cookie-two",
        "headertoken"].each { |secret| refute_includes text.gsub(/:\d{4,5}\/|\d\.\d+/, ""), secret }

      given = JSON.parse(replayed("POST /oauth").body)
      harmless = given.values_at("token_type", "private", "license", "next_page_token")
      assert_equal ["Bearer", false, {"key" => "mit"}, "CAoQAA77xyz"], harmless
      assert_kind_of Integer, given["pin"]
      assert_equal "files.example", URI("#{given["link"]}&t=#{given["access_token"]}").host
      assert_operator JSON.parse(given["id_token"].split(".")[1].unpack1("m"))["exp"], :>, Time.now.to_i
    end

    def test_secrets_in_gzip_xml_forms_and_binary_bodies
      bodies = {
        "/encoded" => [Zlib.gzip('{"token":"gzippedtoken"}'), {"Content-Encoding" => "gzip"}],
        "/file.gz" => [Zlib.gzip("a,knownsecret\n"), {}], "/binary" => ["\0\xFFknownsecret\x01".b, {}],
        "/xml" => ["<R><SessionToken>xmltoken1</SessionToken></R>", {}], "/form" => ["oauth_token=formtoken&ok=1", {}]
      }
      serve { |request| bodies.fetch(request.target).then { |body, headers| MockServer.reply(body, headers:) } }
      record(bodies.keys.map { |path| call("GET #{path}", headers: {"accept-encoding" => "gzip"}) })
      save(known: ["knownsecret"])
      given = bodies.keys.map { |path| Outside::Recording::Packing.unpacked(replayed("GET #{path}").body).b }
      expected = [
        '{"token":"R"}', "a,R\n", "\0\xFFxxxxxxxxxxx\x01", "<R><SessionToken>R</SessionToken></R>", "oauth_token=R&ok=1"
      ]
      assert_equal expected.map(&:b), given.map { |body| body.gsub(/redacted\d+/n, "R") }
    end

    def test_a_url_from_the_environment_loses_only_its_secret_parts
      serve { |request| MockServer.reply("http://127.0.0.1:#{@service.port}#{request.target}") }
      base = "http://127.0.0.1:#{@service.port}"
      record(["GET /v1/latest", "POST /services/T0001abcd/hookhookhookhookhook", "GET /a/half/of+key/b"])
      text = save(known: ["#{base}/v1", "#{base}/services/T0001abcd/hookhookhookhookhook", "127.0.0.1", "half/of+key"])
      %w[T0001abcd hookhook half].each { |secret| refute_includes text, secret }
      assert_equal "#{base}/v1/latest", replayed("GET /v1/latest").body
      assert_nil replayed("GET /v2/latest")
      assert replayed("POST /services/a/b")
      assert replayed("GET /a/dummy/b")
    end

    def test_a_services_address_stays_readable_unless_it_may_hold_a_key
      dotenv = "A=https://rates.example:8443/api/v1\nB=https://rates.example/in/a1b2\n" \
        "C=https://a1b2c3d4e5f6g7.example\nWEBHOOK=https://hook.example\n"
      expected = %w[https://hook.example https://rates.example/in/a1b2 https://a1b2c3d4e5f6g7.example]
      assert_equal expected, System::Masking::Documents.dotenv(dotenv).uniq
    end

    def test_a_token_that_was_handed_out_is_masked_in_logs_too
      serve { MockServer.reply('{"access_token":"handedout42"}') }
      record(["POST /oauth"])
      assert_equal "got [redacted]", System::Masking::Known.scrub("got handedout42")
    end
  end
end
