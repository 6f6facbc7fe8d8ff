# frozen_string_literal: true

require "test_helper"

module Railgauge
  class HarSourceTest < Test
    def test_assets_other_hosts_cookies_and_passwords_are_left_out
      text = scenario(visit)
      assert_equal %w[posts patch_posts], Onboarding::Draft.named_apart(recording(visit).actions).map(&:name)
      assert_includes text, '"user[password]" => ENV.fetch("RAILGAUGE_PASSWORD")'
      %w[hunter2 sekrit cookie-value .css .png tracker].each { |word| refute_includes text, word }
    end

    def test_fields_named_like_secrets_are_left_out_and_listed
      data = form("private_key=sekrit&s3[access_key]=sekrit&back=/a%3Ftoken%3Dsekrit&password_reset_token=sekrit")
      json = {"mimeType" => "application/json", "text" => '{"auth": {"email": "a", "code": "sekrit"}, "apiKey": 77}'}
      source = recording([entry("POST", "/a", data:), entry("POST", "/b", data: json)])
      assert_equal ['user.post "/a"', 'user.post "/b", json: {auth: {email: "a"}}'], source.actions.first.lines
      assert_equal %w[private_key s3[access_key] back password_reset_token auth[code] apiKey], source.left_out
    end

    def test_fields_that_only_sound_like_secrets_stay
      data = form("item[footprint]=9&boarding_pass=A7&author=Ann&keyword=lamp&post[private]=1")
      source = recording([entry("POST", "/a", data:)])
      assert_nil source.sign_in
      assert_match(/"9".*"A7".*"Ann".*"lamp".*"1"/, source.actions.first.lines.first)
    end

    def test_pages_that_only_sound_like_signing_out_or_a_token_stay
      paths = %w[
        /catalog-offers /blog_outline /design-office /logout-tips /timesheets/7/sign_off /api/session
        /keyboards/Logitech-MX-Keys-Mini-2024 /presets/Warm-Autumn-Portrait-2024
      ]
      source = recording(paths.map { |path| entry("GET", path) })
      assert_equal paths.map { |path| %(user.get "#{path}") }, source.actions.flat_map(&:lines)
      assert_empty source.remarks
    end

    def test_what_is_dropped_is_listed
      signing_out = [entry("POST", "/session", data: form("_method=delete")), entry("GET", "/users/sign_out")]
      failed = [entry("GET", "/gone", status: 404), entry("GET", "/invitations/Sekrit0123456789abcdefgh", status: 404)]
      source = recording([*visit, *failed, *signing_out, *visit.first(3)])
      expected = [
        "as other hosts: ads.example.net.", "as assets: 3 requests.", "as failed: GET /gone.",
        "as signing out, or in again: GET /login, POST /login, POST /session, GET /users/sign_out."
      ]
      assert_equal expected.map { |text| "Left out of the recording #{text}" }, source.remarks
      assert_equal 2, source.actions.size
    end

    def test_a_password_that_signs_nobody_in_stays_an_action_with_the_pages_before_it
      new_user = entry("POST", "/admin/users", data: form("user[email]=a&user[password]=hunter2"))
      ticket = entry("POST", "/tickets", data: form("season_pass=A7&seat=3"))
      source = recording([entry("GET", "/posts"), entry("GET", "/admin/users/new"), new_user, ticket])
      assert_nil source.sign_in
      expected = [
        'user.get "/posts"', 'user.get "/admin/users/new"',
        'user.post "/admin/users", form: {"user[email]" => "a", "user[password]" => "Railgauge-sample-1"}',
        'user.post "/tickets", form: {seat: "3"}'
      ]
      assert_equal expected, source.actions.flat_map(&:lines)
      assert_equal ["season_pass"], source.left_out
      assert_match(%r{made-up password: POST /admin/users}, source.remarks.last)
    end

    def test_a_sign_in_keeps_the_redirect_that_led_to_it_and_earlier_pages_stay
      turned_away = entry("GET", "/orders", status: 302, location: "/login")
      post = entry("POST", "/check", status: 302, location: "/orders", data: form("password=hunter2"))
      source = recording([entry("GET", "/catalog"), turned_away, entry("GET", "/login"), post, entry("GET", "/orders")])
      assert_equal %w[/orders /login /check], source.sign_in.map { |line| line[/"(.*?)"/, 1] }
      assert_equal ['user.get "/catalog"', 'user.get "/orders"'], source.actions.flat_map(&:lines)
    end

    def test_a_token_in_a_path_or_from_a_header_is_left_out
      token = "sekrit0123456789abcdefgh"
      with_header = entry("GET", "/feed?t=other#{token}&page=2")
      with_header["request"]["headers"] = [{"name" => "Authorization", "value" => "Bearer other#{token}"}]
      link = "/invitations/#{token}"
      text = scenario([entry("POST", "/invite", status: 302, location: link), entry("GET", link), with_header])
      refute_includes text, "sekrit"
      assert_includes text, 'user.get "/feed", query: {page: "2"}'
    end

    def test_a_write_keeps_its_page_its_fields_and_its_redirect
      expected = [
        'user.get "/posts/7/edit"',
        'user.patch "/posts/7", form: {"post[tags]" => ["a", "b c"]}, redirect_to: %r{\A/posts/\d+\z}',
        'user.get "/posts/7"'
      ]
      assert_equal expected, recording(visit).actions.last.lines
    end

    def test_recorded_text_stays_text
      random = Random.new(1)
      pieces = ['#{', "}", '"', "\\", "\n", "é", "%", "&", "`", " ", "end", "\#$x", "/", "?", "'"]
      100.times do
        text = Array.new(random.rand(1..6)) { pieces.sample(random:) }.join
        data = {"mimeType" => "application/json", "text" => JSON.generate(text => text)}
        request = entry("POST", "/a#{text}", status: 302, location: "/b#{text}", data:)
        sent = nil
        user = Object.new
        user.define_singleton_method(:post) { |_path, **options| sent = options[:json] }
        Traffic::ScenarioFile.new(write("s.rb", scenario([request]))).read.actions.values.first.block.call(user)
        assert_equal({text => text}, sent.transform_keys(&:to_s))
      end
    end

    def test_files_as_people_save_them
      text = JSON.pretty_generate("log" => {"entries" => visit})
      ["\uFEFF#{text}", text.gsub("\n", "\r\n"), "\uFEFF#{text}".encode("UTF-16LE")].each do |saved|
        assert_equal 2, Onboarding::Sources::HarSource.new(write("x.har", saved)).actions.size
      end
    end

    def test_a_file_in_another_encoding_is_refused
      text = JSON.generate("log" => {"entries" => [entry("GET", "/café")]}).encode("Windows-1252")
      error = assert_raises(InputError) { Onboarding::Sources::HarSource.new(write("x.har", text)) }
      assert_equal "save it as UTF-8", error.hint
    end

    def test_a_multipart_form_keeps_its_fields_and_an_upload_gets_filler
      parts = [%(name="title"\r\n\r\nHello), %(name="photo"; filename="cat.png"\r\nContent-Type: image/png\r\n\r\n)]
      text = parts.map { |part| "--b\r\nContent-Disposition: form-data; #{part}\r\n" }.join + "--b--"
      upload = entry("POST", "/photos", data: {"mimeType" => "multipart/form-data; boundary=b", "text" => text})
      expected = 'user.post "/photos", form: {title: "Hello", photo: user.file("cat.png", content: user.paragraph)}'
      assert_equal [expected], recording([upload]).actions.first.lines
    end

    def test_what_is_no_recording_is_refused
      wrong_entries = ["[]", "[1]", '[{"request": {}}]'].map { |entries| %({"log": {"entries": #{entries}}}) }
      ["", "{", "[]", "null", *wrong_entries].each do |text|
        error = assert_raises(InputError, text) { Onboarding::Sources::HarSource.new(write("x.har", text)) }
        assert_match(/cannot use this recording/, error.message)
      end
    end

    private

    def visit
      credentials = form("user[name]=a&user[password]=hunter2&authenticity_token=sekrit")
      tags = form("post%5Btags%5D%5B%5D=a&post[tags][]=b+c")
      [
        entry("GET", "/login"),
        entry("GET", "/app.css"),
        entry("POST", "/login", status: 302, location: "/posts", data: credentials),
        entry("GET", "/posts?api_key=sekrit"),
        entry("GET", "/logo.png"),
        entry("GET", "/tracker", host: "ads.example.net"),
        entry("GET", "/posts/7/edit"),
        entry("PATCH", "/posts/7", status: 303, location: "http://localhost:3000/posts/7", data: tags),
        entry("GET", "/posts/7")
      ]
    end

    def form(text) = {"mimeType" => "application/x-www-form-urlencoded", "text" => text}

    def entry(verb, path, status: 200, location: nil, data: nil, host: "localhost:3000")
      headers = [{"name" => "Cookie", "value" => "cookie-value"}]
      {
        "request" => {"method" => verb, "url" => "http://#{host}#{path}", "postData" => data, "headers" => headers},
        "response" => {"status" => status, "redirectURL" => location, "content" => {"mimeType" => "text/html"}}
      }
    end

    def recording(entries)
      Onboarding::Sources::HarSource.new(write("x.har", JSON.generate("log" => {"entries" => entries})))
    end

    def scenario(entries)
      sources = [recording(entries)]
      Onboarding::ScenarioText.proposed(sign_in_from: sources, actions_from: sources).to_s
    end
  end
end
