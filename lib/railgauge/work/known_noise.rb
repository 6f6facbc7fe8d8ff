# frozen_string_literal: true

module Railgauge
  module Work
    # What is known to differ between two runs or two honest variants, with what takes its place.
    module KnownNoise
      # @rbs! type table = Hash[Regexp, String]

      NUMBER = /\d[\d,]*+(?:\.\d++)?(?:e-?\d++)?/ #: Regexp
      ASSET = /(?:css|m?js|map|png|jpe?g|gif|svg|ico|webp|avif|woff2?|ttf|otf|eot)\b/ #: Regexp

      # New on every page of a Rails app. Each starts with fixed text, which is quick to find.
      TOKENS = {
        /name="csrf-token" content="\K[^"]+/ => "[token]",
        /name="authenticity_token"[^<>]{0,80}? value="\K[^"]+/ => "[token]",
        /name="csp-nonce" content="\K[^"]+/ => "[nonce]",
        / nonce="\K[^"]+/ => "[nonce]"
      }.freeze #: table

      # These follow from a variant's files and keys, so two runs of the baseline would not show them.
      DIGESTS = {
        /-\h{8,64}(?=(?:\.digested|\.chunk)?\.#{ASSET})/ => "-[digest]",
        %r{/vite[\w/.-]{0,200}-\K[\w-]{8}(?=\.#{ASSET})} => "[digest]",
        /\.#{ASSET}\?\K\d{10}\b/ => "[digest]",
        /integrity(?:="|": ?")sha\K[^"]+/ => "[digest]",
        /:0x\h{8,16}\b/ => ":[address]"
      }.freeze #: table

      # Signed ids, Turbo's stream names and the URLs of Active Storage end like this.
      SIGNATURE = /--\h{40}/ #: Regexp
      SIGNED = %r{(?<![\w+%-])(?:eyJ|BAh|I[a-zA-Z0-9])(?>(?:[\w+/=%]|-(?!-\h{40})){4,4000})--\h{40,128}} #: Regexp

      TIMING_KEY = /took|elapsed|(?:render|response|query|processing|server)_?[tT]ime/ #: Regexp
      # A faster variant changes these, although the baseline's may be the same every time.
      DURATIONS = {
        %r{(?:(?:less than|about|half) )?\b(?:an?|\d+) (?:second|minute|hour)s?(?=(?:</\w+>)? ago)} => "[a while]",
        /(?<![\w.,])#{NUMBER} ?(?:ms|µs|ns|milliseconds)\b/ => "[duration]",
        /\b(?:[Tt]ook|[Ee]lapsed|(?:ed|[Dd]one) in):? \K#{NUMBER} ?(?:s|secs?|seconds?)\b/ => "[duration]",
        /"#{TIMING_KEY}(?:_?[mM]s|_seconds)?": ?\K[\d.e-]+/ => "0"
      }.freeze #: table

      # What a command says of its own speed and size, and Ruby's warnings.
      MEASURE = /
        time|elapsed|took|duration|real|user|sys(?:tem)?|cpu|wall|speed|throughput|fps|ips|
        memory|mem|rss|pss|heap|gc|allocat(?:ed|ions)|pid
      /ix #: Regexp
      UNIT = %r{s|secs?|seconds?|us|fps|[KMG]i?B|kB|[a-zA-Z]*/s(?:ec)?|[a-zA-Z]* ?per second} #: Regexp
      PRINTED = {
        /^.*\bwarning: .*\n?/ => "",
        /(?: +\d+\.\d{6}){3} \( *\d+\.\d{6}\)/ => " [times]",
        / {0,40}(?<![\w.,])(?:\d+ minutes? )?#{NUMBER}[kMB]? ?#{UNIT}\b/ => " [figure]",
        /(?<![a-zA-Z])#{MEASURE}(?:[ _-][a-zA-Z]+)?(?: \(\w+\))?[:=]? *\K#{NUMBER}(?:m[\d.]+s)?/ => "[figure]",
        /\b[yz]jit\W{1,3}(?:enabled\W{1,3})?\K(?:true|false|on|off|enabled|disabled)\b/i => "[setting]"
      }.freeze #: table

      # Where a gem or Ruby's own library is installed.
      INSTALLED = %r{/gems/|/ruby/\d} #: Regexp
      FOLDER = %r{(?<![\w./+@-])/[\w./+@-]{0,400}} #: Regexp
      INSTALLATIONS = {
        %r{#{FOLDER}/gems/([\w-]{1,80}?)-(?:\d[\w.-]*+|\h{12})/} => '[gems]/\1/',
        %r{#{FOLDER}/ruby/\d\.\d\.\d/} => "[ruby]/"
      }.freeze #: table

      DESCRIPTION = {/\bj?ruby \d+\.\d+\.\d+\S* \([^\n\[]{1,200}\[[\w.-]+\]/ => "[ruby]"}.freeze #: table

      # Ruby 3.4 changed Hash#inspect, and the quotes in messages.
      SPELLINGS = {
        /:(\w+[?!]?)=(?:>|&gt;)/ => '\1: ',
        / =(>|&gt;) / => '=\1',
        /`(?=[^\s`']+')/ => "'"
      }.freeze #: table

      DATE_FORMATS = ["%Y-%m-%d", "%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%B %d, %Y", "%d %b %Y"].freeze #: Array[String]
      TIME_OF_DAY = /[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: [AP]M)?(?: ?(?:Z|UTC|GMT|[+-]\d\d:?\d\d))?/ #: Regexp
      DAY_SECONDS = 86_400 #: Integer

      # Times within a day or so, in any zone, were read from the clock. Other times are data.
      #: (Time) -> table
      def self.clock(now)
        days = [now - DAY_SECONDS, now, now + DAY_SECONDS].map(&:getutc)
        dates = days.product(DATE_FORMATS).map { |day, date_format| day.strftime(date_format) }
        {/#{Regexp.union(dates.uniq)}#{TIME_OF_DAY}/ => "[time]"}
      end

      # Nothing unless there are several.
      #: (Array[String]) -> table
      def self.of_rubies(versions)
        return {} if versions.uniq.size < 2

        SPELLINGS.merge(/(?<![\d.])#{Regexp.union(versions.uniq)}(?:-?p\d+)?(?!\.?\d)/ => "[version]")
      end
    end
  end
end
