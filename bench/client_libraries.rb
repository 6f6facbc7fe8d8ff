#!/usr/bin/env ruby
# frozen_string_literal: true

# The client's own tag search and multipart encoding against the gems that could replace them, by CPU time.
# It runs outside the bundle: gem install htmlentities http-form_data multipart-post nokogiri nokolexbor rack
$LOAD_PATH.unshift(File.expand_path("../lib", __dir__))
require "railgauge"
require "http/form_data"
require "multipart/post"
require "nokogiri"
require "nokolexbor"
require "rack"

module Bench
  include Railgauge::Traffic

  SECONDS = 1.0
  TOKEN = "t0ken" * 17
  META = 'meta[name="csrf-token"]'
  POST = <<~HTML
    <article class="post"><header><a href="/users/7">Ada</a> <time datetime="2024-01-02">2 January</time></header>
    <p>#{Prose.words(60, Random.new(1))}</p><footer><a class="reply" href="/posts/new?to=7">Reply</a></footer></article>
  HTML
  PAGE = <<~HTML.b
    <!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <title>A topic</title><meta name="csrf-param" content="authenticity_token">
    <meta name="csrf-token" content="#{TOKEN}"></head><body>#{POST * 90}</body></html>
  HTML
  METAS = Html::TagSearch.new(/meta/i)
  TOKEN_READERS = {
    "Railgauge" => -> { METAS.find_in(PAGE) { |tag| tag["name"] == "csrf-token" }["content"] },
    "Nokolexbor" => -> { Nokolexbor::HTML(PAGE).at_css(META)["content"] },
    "Nokogiri" => -> { Nokogiri::HTML5(PAGE, nil, "UTF-8").at_css(META)["content"] }
  }.freeze

  BOUNDARY = Http::Multipart::BOUNDARY
  LOGO = Upload.of('café "2".png', content: Random.new(1).bytes(20_000), type: "image/png")
  # Rails groups the fields of an array of hashes by their order.
  ITEMS = [{"name" => "a", "count" => "1"}, {"name" => "b", "count" => "2"}].freeze
  FORM = Http::Form.new({"title" => "Hello", "items" => ITEMS, "logo" => LOGO})
  ENCODERS = {
    "Railgauge" => -> { Http::Multipart.encode(FORM) },
    "multipart-post" => -> { with_multipart_post },
    "http-form_data" => -> { with_http_form_data }
  }.freeze

  def self.with_multipart_post
    parts = FORM.fields.map do |name, value|
      value = Multipart::Post::UploadIO.new(StringIO.new(value.content), value.type, value.name) if value.is_a?(Upload)
      Multipart::Post::Parts::Part.new(BOUNDARY, name, value)
    end
    parts << Multipart::Post::Parts::EpiloguePart.new(BOUNDARY)
    Multipart::Post::CompositeReadIO.new(parts.map(&:to_io)).read
  end

  # It takes only a Hash, so the values of a name that repeats go together.
  def self.with_http_form_data
    values_by_name = Hash.new { |known, name| known[name] = [] }
    FORM.fields.each do |name, value|
      if value.is_a?(Upload)
        value = HTTP::FormData::Part.new(value.content, content_type: value.type, filename: value.name)
      end
      values_by_name[name] << value
    end
    HTTP::FormData::Multipart.new(values_by_name, boundary: BOUNDARY).to_s
  end

  def self.cpu_seconds = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)

  def self.microseconds_of(job)
    calls = 0
    started = cpu_seconds
    while cpu_seconds - started < SECONDS
      10.times { job.call }
      calls += 10
    end
    (cpu_seconds - started) / calls * 1e6
  end

  # What Rack reads from the body that is not what the form held.
  def self.misread_in(body)
    env = Rack::MockRequest.env_for("/", method: "POST", input: body)
    env["CONTENT_TYPE"] = Http::Multipart::CONTENT_TYPE
    params = Rack::Request.new(env).POST
    read = {items: params["items"], file_name: Railgauge::System::Utf8.labelled(params.dig("logo", :filename))}
    written = {items: ITEMS, file_name: LOGO.name}
    read.reject { |key, value| value == written.fetch(key) }
  end

  puts "The CSRF token of a #{PAGE.bytesize / 1000} KB page"
  TOKEN_READERS.each do |name, reader|
    abort "#{name} read the wrong token" unless reader.call == TOKEN
    puts format("  %-15s %7.1f µs", name, microseconds_of(reader))
  end

  puts "A form with a #{LOGO.content.bytesize / 1000} KB file"
  ENCODERS.each do |name, encoder|
    misread = misread_in(encoder.call)
    verdict = misread.empty? ? "Rack reads it back" : "Rack reads #{misread}"
    puts format("  %-15s %7.1f µs  %s", name, microseconds_of(encoder), verdict)
  end
end
